#include "cli/viewing/drawn_textures.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"
#include "platform/disk_view.h"

namespace difbuild {
namespace {

// From a mod's `interiors`, or else from a folder that is a mod or its `textures`.
std::optional<std::string> find_as_tribes2(scan::GameSearch& game, const std::string& folder,
                                           const std::string& material) {
    if (scan::mod_of(folder)) return game.find(folder, material).path;
    for (const std::string& name : {material, "textures/" + material}) {
        for (const char* extension : {".jpg", ".png"}) {
            if (auto path = game.find({folder, name + extension})) return path;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> drawn_materials(const dif::File& file) {
    std::map<std::string, std::string> whole_names;
    for (const std::string& material : scan::wanted_textures(file, dif::Target::tribes2))
        whole_names.try_emplace(lower(scan::bare_name(material)), material);
    std::vector<std::pair<std::string, std::string>> materials;
    for (const std::string& name : dif::image_names(file))
        materials.emplace_back(name, whole_names.try_emplace(lower(name), name).first->second);
    return materials;
}

std::optional<scan::Texture> DrawnTextures::find(const std::string& material, const std::string& path,
                                                 const std::vector<Dependency>& dependencies) {
    const std::string name(scan::bare_name(material));
    for (const Dependency& used : dependencies) {
        if (used.kind == "texture" && used.path && equal_ignoring_case(scan::bare_name(used.name), name))
            return scan::Texture{{used.name, used.path}, files().read(*used.path).starts_with("WAD")};
    }
    std::vector<std::string> folders = folders_;
    folders.insert(folders.begin(), std::string(folder_of(path)));
    for (const std::string& folder : folders) {
        if (auto found = scan::find_as_game(files(), absolute_path(root_, folder), name).path)
            return scan::Texture{{name, std::move(found)}};
    }
    // Most of Tribes 2's own files have the later games' layout, so this is tried for every file.
    for (const std::string& folder : folders) {
        if (auto found = find_as_tribes2(tribes2_, absolute_path(root_, folder), material))
            return scan::Texture{{name, std::move(found)}};
    }
    return std::nullopt;
}

}  // namespace difbuild
