#include "compile/marble/paths.h"

#include <fmt/core.h>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::compile::marble {
namespace {

// What follows the folder in the path, if the path lies below it.
std::optional<std::string> below(std::string_view folder, std::string_view path) {
    if (folder.empty()) return leaves_root(path) ? std::nullopt : std::optional(std::string(path));
    if (!is_within(lower(path), lower(folder)) || path.size() == folder.size()) return std::nullopt;
    return std::string(path.substr(folder.size() + 1));
}

std::optional<std::string> in_mod(std::string_view mission, std::string_view path) {
    const auto mod = mod_folder_of(mission);
    const auto rest = mod ? below(*mod, path) : std::nullopt;
    return rest && lower(*rest).starts_with("data/") ? rest : std::nullopt;
}

bool is_beside(std::string_view mission, std::string_view path) {
    return equal_ignoring_case(folder_of(mission), folder_of(path));
}

// Whether a path from the root is one that the games can load: MOD/data/...
bool starts_in_a_mod(std::string_view path) {
    const auto names = split(path, "/");
    return names.size() > 2 && !leaves_root(path) && equal_ignoring_case(names[1], "data");
}

}  // namespace

std::optional<std::string> mod_folder_of(std::string_view mission) {
    const std::size_t data = ('/' + lower(mission)).rfind("/data/missions/");
    if (data != std::string::npos) return std::string(mission.substr(0, data == 0 ? 0 : data - 1));
    const std::size_t slash = mission.find('/');
    if (slash == std::string_view::npos || leaves_root(mission)) return std::nullopt;
    return std::string(mission.substr(0, slash));
}

Field interior_file(std::string_view mission, std::string_view interior, Game game) {
    const auto rest = in_mod(mission, interior);
    // The web port and Marbleland cannot follow "./", and OpenMBU's flat archives need it.
    if (is_beside(mission, interior) && (game == Game::openmbu || !rest))
        return {"interiorFile", "./" + std::string(name_of(interior))};
    return {"interiorFile", rest ? "~/" + *rest : std::string(interior)};
}

Field interior_resource(std::string_view mission, std::string_view interior, Game game) {
    if (game == Game::openmbu) return {"interiorResource", interior_file(mission, interior, game).value};
    // Gold and Platinum do not expand this one.
    const auto rest = in_mod(mission, interior);
    if (!rest) return {"interiorResource", std::string(interior)};
    if (game == Game::platinum) return {"interiorResource", '/' + *rest, true};
    const std::string mod = mod_folder_of(mission).value_or("");
    return {"interiorResource",
            join_path(mod.empty() || mod.ends_with("..") ? "marble" : name_of(mod), *rest)};
}

void check_interior_place(const Level& level, std::string_view mission, std::string_view interior) {
    const bool is_ultra = level.game == Game::openmbu;
    if (in_mod(mission, interior) || starts_in_a_mod(interior) || (is_ultra && is_beside(mission, interior)))
        return;
    const std::string mod = level.game == Game::platinum ? "platinum" : "marble";
    const std::string folder = is_ultra ? std::string(folder_of(mission))
                                        : join_path(lower(mission).find("data/missions/") != std::string::npos
                                                        ? mod_folder_of(mission).value_or(mod)
                                                        : mod,
                                                    "data/interiors");
    level.world.warning("", fmt::format("{} cannot load an interior from {}; set the output-dir of its entry "
                                        "under `interiors` to {}",
                                        title_of(level.game), interior, folder.empty() ? "." : folder));
}

std::vector<FileOfLevel> named_files(const Level& level) {
    using mission::FileKind;
    std::vector<FileOfLevel> files;
    if (!level.weather["sky"].empty())
        files.push_back({&level.world, "sky", level.weather["sky"], FileKind::sky});
    for (const Object* object : level.all(Purpose::file)) {
        const bool is_shape = object->game_class == "TSStatic";
        const std::string_view key = is_shape ? "shapeName" : "interiorFile";
        files.push_back(
            {&object->entity, key, object->fields[key], is_shape ? FileKind::shape : FileKind::interior});
    }
    return files;
}

}  // namespace difbuild::compile::marble
