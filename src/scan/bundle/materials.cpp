#include "scan/bundle/materials.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::scan {
namespace {

constexpr std::string_view script_name = "materials.cs";

// OpenMBU loads this with the mission.
std::optional<std::string> json_of_mission(std::string_view path) {
    if (!equal_ignoring_case(extension_of(path), ".mis")) return std::nullopt;
    return join_path(folder_of(path), std::string(stem_of(path)) + ".mat.json");
}

}  // namespace

void BundleMaterials::read_once(FileView& files, const std::optional<std::string>& path) {
    if (path && files_read_.insert(*path).second) own_.add(files, *path, diagnostics_);
}

bool BundleMaterials::carry_own(GameSearch& game, const std::string& dif_path, const std::string& texture) {
    FileView& files = game.files();
    if (!std::exchange(contents_read_, true)) {
        for (const std::string& path : contents_.paths()) {
            if (materials::is_materials_file(path)) read_once(files, contents_.find(path)->source);
            if (const auto json = json_of_mission(path)) read_once(files, files.find("", *json));
        }
    }
    for (const std::string& folder : folders_upward(folder_of(dif_path)))
        read_once(files, files.find(folder, script_name));
    const MaterialTable::Entry* entry = own_.find(texture);
    if (entry == nullptr) return false;
    const auto& [material, file] = *entry;
    const ByteView bytes = files.read(file);
    if (!game.stock().has_copy(files, file, bytes)) contents_.add({"materials", file, file, Bytes(bytes)});
    if (!material.base_texture.empty()) carry_image(game, file, material.base_texture);
    for (const std::string& image : material.other_images) carry_image(game, file, image);
    return true;
}

void BundleMaterials::carry_image(GameSearch& game, const std::string& file, const std::string& image) {
    for (const Place& place : material_image_places(game.target(), file, image)) {
        const std::optional<std::string> path = game.find(place);
        if (!path) continue;
        if (game.stock().holds(*path)) return;
        const ByteView bytes = game.files().read(*path);
        if (!game.stock().has_copy(game.files(), *path, bytes))
            contents_.add({"texture", *path, *path, Bytes(bytes)});
        return;
    }
    diagnostics_.add(
        {Severity::warning,
         fmt::format("the image {} was not found, so the bundle lacks it; correct that path, or name "
                     "the game that has it under stock",
                     image),
         file});
}

bool BundleMaterials::is_mapped_in_stock(GameSearch& game, const std::string& texture) {
    if (!stock_) {
        stock_.emplace();
        StockView view(game.files(), game.stock());
        for (const std::string& path : materials_files(view)) stock_->add(view, path, diagnostics_);
    }
    return stock_->find(texture) != nullptr;
}

void BundleMaterials::add_plain(const std::string& dif_path, const std::string& texture,
                                const std::string& image) {
    if (first_interior_.empty() || dif_path < first_interior_) first_interior_ = dif_path;
    plain_.try_emplace(lower(texture),
                       materials::Material{texture, join_path(folder_of(image), stem_of(image))});
}

void BundleMaterials::write(const std::string& path, std::string_view bundle_name) {
    std::vector<materials::Material> list;
    list.reserve(plain_.size());
    for (const auto& [key, material] : plain_) {
        std::string& image = list.emplace_back(material).base_texture;
        if (folder_of(image) == folder_of(path)) image = "./" + std::string(name_of(image));
    }
    contents_.add({"materials", path, path, materials::write(path, bundle_name, list)});
}

void BundleMaterials::finish(std::string_view bundle_name) {
    if (plain_.empty()) return;
    std::vector<std::string> paths;
    for (const std::string& path : contents_.paths()) {
        if (auto json = json_of_mission(path)) paths.push_back(std::move(*json));
    }
    // A file of the user's with the same name, packed or not, must not be written over.
    const auto is_taken = [&](const std::string& path) {
        return contents_.find(path) != nullptr ||
               std::ranges::any_of(files_read_,
                                   [&](const std::string& own) { return equal_ignoring_case(own, path); });
    };
    if (paths.empty() || std::ranges::any_of(paths, is_taken)) {
        // The game runs every script of this name as it starts. In a folder that other packs share, theirs
        // would replace it.
        std::string folder(folder_of(first_interior_));
        while (!equal_ignoring_case(name_of(folder), bundle_name) || is_taken(join_path(folder, script_name)))
            folder = join_path(folder, bundle_name);
        paths = {join_path(folder, script_name)};
    }
    for (const std::string& path : paths) write(path, bundle_name);
}

}  // namespace difbuild::scan
