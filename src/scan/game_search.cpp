#include "scan/game_search.h"

#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"

namespace difbuild::scan {

Lookup find_as_game(FileView& files, std::string_view dif_folder, std::string_view material) {
    Lookup lookup{std::string(material)};
    for (const std::string& folder : folders_upward(dif_folder)) {
        for (const char* extension : game_extensions) {
            const std::string name = std::string(bare_name(material)) + extension;
            if (name.empty() || name == "." || name == "..") continue;
            lookup.path = files.find(folder, name);
            if (lookup.path) return lookup;
            lookup.tried.push_back(join_path(folder, name));
        }
    }
    return lookup;
}

std::map<std::string, image::Image> game_images(FileView& files, std::string_view dif_folder,
                                                const dif::File& file) {
    std::map<std::string, image::Image> images;
    for (const std::string& name : dif::image_names(file)) {
        const Lookup lookup = find_as_game(files, dif_folder, name);
        if (!lookup.path) continue;
        try {
            images.emplace(lower(name), image::read(files.read(*lookup.path)));
        } catch (const Error&) {
            continue;  // A picture with one grey wall is still of use.
        }
    }
    return images;
}

std::optional<std::string> game_mismatch(FileView& files, std::string_view dif_folder,
                                         const Texture& texture) {
    if (!texture.lookup.path) return std::nullopt;
    const std::string& name = texture.lookup.name;
    const std::string& ours = *texture.lookup.path;
    const std::optional<std::string> theirs = find_as_game(files, dif_folder, name).path;
    if (!theirs) {
        return fmt::format(
            "the game will not find texture '{}', which is {}{}, because it looks only for image files "
            "beside the "
            ".dif and in the folders above; put an image there, or ship the interior in a bundle",
            name, texture.in_wad ? "in " : "", ours);
    }
    if (*theirs == ours) return std::nullopt;
    std::string other = "which is neither PNG nor JPEG";
    try {
        const image::Size size = read_image_size(files, *theirs);
        if (size == texture.size) return std::nullopt;
        other = fmt::format("which is {}x{}", size.width, size.height);
    } catch (const Error&) {
        other += ", or is damaged";
    }
    return fmt::format(
        "texture '{}' is mapped for {}, which is {}x{}, but the game will draw {}, {}; rename or remove one",
        name, ours, texture.size.width, texture.size.height, *theirs, other);
}

}  // namespace difbuild::scan
