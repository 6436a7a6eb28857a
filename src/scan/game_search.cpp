#include "scan/game_search.h"

#include <set>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"

namespace difbuild::scan {
namespace {

using dif::Target;

// In the order that the game tries them within one folder.
std::vector<std::string_view> extensions_of(Target target) {
    if (target == Target::t3d)
        return {"", ".dds", ".png", ".jpeg", ".jpg", ".bmp", ".gif", ".jng", ".mng", ".tga"};
    if (target == Target::mbu) return {"", ".jpg", ".png", ".gif", ".bmp", ".jng"};
    return {"", ".jpg", ".png", ".gif", ".bmp"};
}

// The game has one table of the files of all running mods. Only the .dif's own and `base` are sure to run.
std::vector<Place> tribes2_places(std::string_view dif_folder, std::string_view material) {
    const std::string own = mod_of(dif_folder).value_or("base");
    std::vector<std::string> mods{own};
    if (!equal_ignoring_case(name_of(own), "base")) mods.push_back(join_path(folder_of(own), "base"));
    std::vector<Place> places;
    for (const std::string_view extension : extensions_of(Target::tribes2)) {
        for (const std::string& mod : mods)
            places.push_back({mod, "textures/" + dif::image_path(material) + std::string(extension)});
    }
    return places;
}

// Torque 3D has one more name that needs no image, and knows them all in any case.
bool is_special_in_torque_3d(std::string_view name) {
    const std::string folded = lower(name);
    return folded == "null" || folded == "origin" || folded == "trigger" || folded == "forcefield" ||
           folded == "emitter";
}

}  // namespace

std::optional<std::string> mod_of(std::string_view dif_folder) {
    for (const std::string& folder : folders_upward(dif_folder)) {
        if (equal_ignoring_case(name_of(folder), "interiors")) return std::string(folder_of(folder));
    }
    return std::nullopt;
}

std::vector<Place> texture_places(Target target, std::string_view dif_folder, std::string_view material) {
    if (target == Target::tribes2) return tribes2_places(dif_folder, material);
    std::vector<Place> places;
    for (const std::string& folder : folders_upward(dif_folder)) {
        for (const std::string_view extension : extensions_of(target)) {
            const std::string name = std::string(bare_name(material)) + std::string(extension);
            if (name.empty() || name == "." || name == ".." || (extension == ".dds" && folder != dif_folder))
                continue;
            places.push_back({folder, name});
        }
    }
    return places;
}

std::vector<Place> material_image_places(Target target, std::string_view file, std::string_view image) {
    std::string path(image);
    if (image.starts_with("~/")) {
        path = join_path(file.substr(0, file.find('/')), image.substr(2));
    } else if (image.starts_with('.') || image.find('/') == std::string_view::npos) {
        path = join_path(folder_of(file), image);
    }
    path = normal_path(path);
    std::vector<Place> places;
    if (path.empty() || leaves_root(path)) return places;
    for (const std::string_view extension : extensions_of(target))
        places.push_back({"", path + std::string(extension)});
    return places;
}

std::vector<std::string> wanted_textures(const dif::File& file, Target target) {
    // These two refuse an interior that merely lists a missing image.
    if (target == Target::tge || target == Target::mbg) return dif::image_names(file);
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (const auto* blocks : {&file.levels, &file.sub_objects}) {
        for (const dif::Interior& block : *blocks) {
            std::set<std::uint16_t> used;
            for (const dif::Surface& surface : block.surfaces) used.insert(surface.material);
            for (const std::uint16_t index : used) {
                const std::string& material = block.materials[index];
                std::string name(dif::image_name(material));
                if (name.empty() || (target == Target::t3d && is_special_in_torque_3d(name))) continue;
                if (target == Target::tribes2) name = dif::image_path(material);
                if (seen.insert(lower(name)).second) names.push_back(std::move(name));
            }
        }
    }
    return names;
}

Lookup GameSearch::find(std::string_view dif_folder, std::string_view material) {
    Lookup lookup{std::string(material)};
    for (const Place& place : texture_places(target_, dif_folder, material)) {
        lookup.path = find(place);
        if (lookup.path) break;
        lookup.tried.push_back(join_path(place.folder, place.name));
        for (std::string& path : stock_.counterparts(join_path(place.folder, place.name)))
            lookup.tried.push_back(std::move(path));
    }
    return lookup;
}

std::optional<std::string> GameSearch::find(const Place& place) {
    auto path = files_.find(place.folder, place.name);
    if (!path && target_ == Target::tribes2) path = files_.find_archived(place.folder, place.name);
    return path ? path : find_in_stock(place);
}

std::optional<std::string> GameSearch::find_in_stock(const Place& place) {
    if (auto path = stock_.find(files_, place.folder, place.name); path || target_ != Target::tribes2)
        return path;
    for (const std::string& mod : stock_.counterparts(place.folder)) {
        if (auto path = files_.find_archived(mod, place.name)) return path;
    }
    return std::nullopt;
}

Lookup find_as_game(FileView& files, std::string_view dif_folder, std::string_view material) {
    return GameSearch(files, Target::tge).find(dif_folder, material);
}

std::map<std::string, image::Image> game_images(GameSearch& game, std::string_view dif_folder,
                                                const dif::File& file) {
    std::map<std::string, image::Image> images;
    for (const std::string& name : wanted_textures(file, game.target())) {
        try {
            std::optional<std::string> path = game.find(dif_folder, name).path;
            // We decode fewer kinds than Torque 3D does.
            if (!path || equal_ignoring_case(extension_of(*path), ".dds"))
                path = find_as_game(game.files(), dif_folder, name).path;
            if (path) images.emplace(lower(bare_name(name)), image::read(game.files().read(*path)));
        } catch (const Error&) {
            continue;  // A picture with one grey wall is still of use.
        }
    }
    return images;
}

std::map<std::string, image::Image> game_images(FileView& files, std::string_view dif_folder,
                                                const dif::File& file) {
    GameSearch game(files, file.resource == dif::Resource::tribes2 ? Target::tribes2 : Target::tge);
    return game_images(game, dif_folder, file);
}

}  // namespace difbuild::scan
