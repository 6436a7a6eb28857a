#include "scan/mission/mission_paths.h"

#include <algorithm>
#include <array>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::scan {
namespace {

using dif::Target;
using mission::FileKind;

constexpr auto ultra_files =
    std::to_array<std::string_view>({"skies/sky_beginner.dml", "skies/sky_intermediate.dml",
                                     "skies/sky_advanced.dml", "missions/parts/arch_?_corner.dif",
                                     "missions/parts/arch_?_normal.dif", "missions/parts/intermediate_*.dif",
                                     "missions/parts/royale_*.dif", "missions/parts/vertical_support.dif"});

// The folder that holds `inner`, which is given in lower case between slashes.
std::optional<std::string> folder_holding(std::string_view path, std::string_view inner) {
    const std::size_t at = ("/" + lower(path)).find(inner);
    if (at == std::string::npos) return std::nullopt;
    return std::string(path.substr(0, at == 0 ? 0 : at - 1));
}

std::string first_folder(std::string_view path) {
    return std::string(folder_of(path).substr(0, path.find('/')));
}

std::string_view tribes2_folder(FileKind kind) {
    switch (kind) {
        case FileKind::interior: return "interiors";
        case FileKind::shape: return "shapes";
        case FileKind::terrain:
        case FileKind::graph: return "terrains";
        case FileKind::sky:
        case FileKind::texture: return "textures";
        case FileKind::sound: return "audio";
        case FileKind::music: return "music";
        case FileKind::other: break;
    }
    return {};
}

std::vector<std::string> endings_of(FileKind kind, std::string_view name) {
    const std::string extension = lower(extension_of(name));
    const bool is_audio = kind == FileKind::sound || kind == FileKind::music;
    if (is_audio && extension != ".ogg" && extension != ".wav") return {"", ".ogg", ".wav"};
    return {""};
}

}  // namespace

MissionPaths::MissionPaths(GameSearch& game, std::string_view mission_path)
    : game_(game), folder_(folder_of(mission_path)) {
    mod_ = game.target() == Target::tribes2
               ? folder_holding(mission_path, "/missions/").value_or("base")
               : folder_holding(mission_path, "/data/missions/").value_or(first_folder(mission_path));
}

// Each is a game's root and a path from there. The project's root is taken for the game's, but so is the
// folder above a mod that lies deeper; and the project may itself be the mod.
std::vector<Place> MissionPaths::starts(std::string_view name) const {
    const std::string root(folder_of(mod_));
    const auto from_root = [&](const std::string& folder) {
        return root.empty() ? folder : folder.substr(std::min(folder.size(), root.size() + 1));
    };
    const std::string path = normal_path(name);
    if (name.starts_with('.')) return {{root, join_path(from_root(folder_), path)}};
    if (path.starts_with("~/")) {
        std::vector<Place> places{{root, join_path(from_root(mod_), path.substr(2))}};
        const std::string first = first_folder(join_path(folder_, "-"));
        if (first != mod_) places.push_back({"", join_path(first, path.substr(2))});
        // With `data` for its mod, a mission is unlikely to mean data/data.
        if (mod_.empty() && !lower(path).starts_with("~/data/")) std::ranges::reverse(places);
        return places;
    }
    std::vector<Place> places{{root, path}};
    if (!root.empty()) places.push_back({"", path});
    // Platinum takes the paths that were written for Gold's mod as its own.
    if (const auto rest = below_data(path); rest && (mod_.empty() || game_.target() == Target::mbg))
        places.push_back({root, join_path(from_root(mod_), "data/" + *rest)});
    return places;
}

std::vector<Place> MissionPaths::torque_places(FileKind kind, std::string_view name) const {
    std::vector<Place> places;
    const std::string written = (kind == FileKind::music ? "~/data/sound/music/" : "") + std::string(name);
    for (const Place& start : starts(written)) {
        const std::string path = normal_path(start.name);
        if (path.empty() || leaves_root(path)) continue;
        if (kind == FileKind::texture) {
            for (const Place& place : texture_places(game_.target(), folder_of(path), name_of(path)))
                places.push_back({start.folder, join_path(place.folder, place.name)});
        } else {
            for (const std::string& ending : endings_of(kind, path))
                places.push_back({start.folder, path + ending});
        }
    }
    return places;
}

std::vector<Place> MissionPaths::tribes2_places(FileKind kind, std::string_view name) const {
    const std::string path = normal_path(name);
    if (path.empty() || leaves_root(path)) return {};
    if (kind == FileKind::texture) return texture_places(Target::tribes2, join_path(mod_, "interiors"), path);
    std::vector<Place> places;
    for (const std::string& ending : endings_of(kind, path)) {
        const std::string inner = join_path(tribes2_folder(kind), path + ending);
        places.push_back({mod_, inner});
        if (!equal_ignoring_case(name_of(mod_), "base"))
            places.push_back({join_path(folder_of(mod_), "base"), inner});
    }
    return places;
}

// A level for one Marble Blast is played in the others, which differ in their mod's name. Platinum keeps
// Gold's interiors in a folder of their own.
std::optional<std::string> MissionPaths::find_in_other_marble_blast(std::string_view path) {
    const std::optional<std::string> rest = below_data(path);
    if (!rest) return std::nullopt;
    std::vector<std::string> names{*rest};
    constexpr std::string_view gold = "interiors/";
    if (lower(*rest).starts_with(gold)) names.push_back("interiors_mbg/" + rest->substr(gold.size()));
    for (const std::string& name : names) {
        for (const char* data : {"marble/data", "platinum/data", "data"}) {
            if (auto found = game_.find_in_stock({data, name})) return found;
        }
    }
    return std::nullopt;
}

Lookup MissionPaths::find(FileKind kind, std::string_view name) {
    const bool is_tribes2 = game_.target() == Target::tribes2;
    const std::vector<Place> places = is_tribes2 ? tribes2_places(kind, name) : torque_places(kind, name);
    Lookup lookup{std::string(name)};
    for (const Place& place : places) {
        std::string path = join_path(place.folder, place.name);
        if (std::ranges::count(lookup.tried, path) > 0) continue;
        lookup.path = game_.find(place);
        if (!lookup.path && !is_tribes2 && !place.folder.empty())
            lookup.path = game_.find_in_stock({"", place.name});
        if (!lookup.path && is_marble_blast(game_.target()))
            lookup.path = find_in_other_marble_blast(place.name);
        if (lookup.path) break;
        lookup.tried.push_back(path);
        for (std::string& there : game_.stock().counterparts(path)) lookup.tried.push_back(std::move(there));
    }
    return lookup;
}

Lookup MissionPaths::find_image(FileKind owner_kind, const std::string& owner, const std::string& name) {
    const bool of_terrain = owner_kind == FileKind::terrain;
    Lookup lookup;
    if (game_.target() == Target::tribes2) {
        // Its terrains write textures/terrain/Lush.Rock as "terrain.Lush.Rock" or as "Lush.Rock".
        constexpr std::string_view prefix = "terrain.";
        const std::size_t skipped = lower(name).starts_with(prefix) ? prefix.size() : 0;
        lookup = find(FileKind::texture, of_terrain ? "terrain/" + name.substr(skipped) : name);
    } else {
        if (of_terrain && bare_name(name) != name) lookup = find(FileKind::texture, name);
        if (!lookup.path) {
            Lookup beside = game_.find(folder_of(owner), name);
            lookup.path = std::move(beside.path);
            lookup.tried.insert(lookup.tried.end(), beside.tried.begin(), beside.tried.end());
        }
    }
    lookup.name = name;
    return lookup;
}

bool is_mission(std::string_view path) {
    const std::string extension = lower(extension_of(path));
    return extension == ".mis" || extension == ".mcs";
}

bool is_marble_blast(Target game) {
    return game == Target::mbg || game == Target::mbu;
}

std::optional<std::string> below_data(std::string_view path) {
    const std::string normal = normal_path(path);
    constexpr std::string_view data = "/data/";
    const std::size_t at = ("/" + lower(normal)).find(data);
    if (at == std::string::npos) return std::nullopt;
    return normal.substr(at + data.size() - 1);
}

bool comes_with_game(Target game, std::string_view name) {
    const std::string rest = below_data(name).value_or("");
    if (game == Target::mbg) return equal_ignoring_case(rest, "skies/sky_day.dml");
    return game == Target::mbu && std::ranges::any_of(ultra_files, [&](std::string_view pattern) {
               return matches_pattern(pattern, rest);
           });
}

}  // namespace difbuild::scan
