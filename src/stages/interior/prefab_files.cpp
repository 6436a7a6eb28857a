#include "stages/interior/prefab_files.h"

#include <fmt/core.h>

#include "base/diagnostics/in_file.h"
#include "base/diagnostics/included_files.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "stages/interior/sources.h"

namespace difbuild::stages {
namespace {

// Beside the file that names it, and then in each folder above, since ericw-tools' paths often start at the
// game's root. A path on its author's disk is looked for by its last part.
std::vector<std::string> places_for(const std::string& name, const std::string& from) {
    std::string written = normal_path(name);
    std::vector<std::string> paths;
    if (is_absolute(written) && is_absolute(from)) paths.push_back(written);
    if (is_absolute(written) || written.find(':') != std::string::npos)
        written = std::string(name_of(written));
    for (std::string_view folder = folder_of(from);; folder = folder_of(folder)) {
        const std::string path = normal_path(join_path(folder, written));
        // Somebody else's map must not bring a file from outside the project into it.
        if (!leaves_root(path) || leaves_root(from)) paths.push_back(path);
        if (is_top(folder) || name_of(folder) == ".." || written.starts_with("../")) return paths;
    }
}

// Case is ignored in as much of the path as the map spelled out.
std::optional<std::string> find_at(FileView& files, const std::string& path, std::string_view from) {
    std::string_view folder = folder_of(from);
    while (!is_top(folder) && !is_within(path, folder)) folder = folder_of(folder);
    const std::string_view rest = std::string_view(path).substr(std::min(folder.size(), path.size()));
    if (!is_within(path, folder) || (folder.empty() && leaves_root(path)) || rest.starts_with("/../"))
        return files.find(std::string(folder_of(path)), name_of(path));
    return files.find(std::string(folder), rest.starts_with('/') ? rest.substr(1) : rest);
}

std::string find_prefab(Stage& stage, const std::string& name, const std::string& from) {
    Dependency prefab{"prefab", name};
    for (const std::string& path : places_for(name, from)) {
        prefab.path = find_at(stage, path, from);
        if (prefab.path) break;
        prefab.tried.push_back(path);
    }
    stage.depend(prefab);
    if (prefab.path) return *prefab.path;
    if (prefab.tried.empty())
        throw Error(fmt::format("the prefab {:.200} lies outside the project; copy it in", name));
    throw Error(fmt::format("there is no prefab {:.200}; correct _external_map, or put the file at {:.1000}",
                            name, join(prefab.tried, " or ")));
}

}  // namespace

compile::PrefabFiles prefab_files(Stage& stage) {
    return {
        [&stage](const std::string& name, const std::string& from) { return find_prefab(stage, name, from); },
        [&stage](const std::string& path, Diagnostics& diagnostics) {
            return in_file(path, diagnostics, [&](Diagnostics& own) {
                return std::move(read_source(stage, path, stage.read(path), own).front());
            });
        }};
}

void place_prefab_entities(Stage& stage, map::Map& map) {
    if (!compile::has_prefabs(map)) return;
    compile::PrefabFiles files = prefab_files(stage);
    files.read = [read = files.read](const std::string& path, Diagnostics& diagnostics) {
        const std::string ending = lower(extension_of(path));
        if (ending != ".obj" && ending != ".gltf" && ending != ".glb") return read(path, diagnostics);
        // One face stands for the mesh, so that a door made of it is still a door.
        map::Entity world{{{"classname", "worldspawn"}}};
        world.brushes.emplace_back().faces.push_back({.points = {{{0, 0, 0}, {0, 1, 0}, {1, 0, 0}}}});
        return map::Map{{world}};
    };
    Diagnostics unheard;
    const Places included = compile::place_prefabs(map, stage.source_path(), files, unheard);
    const auto keep_if_own = [&](int& line) {
        Diagnostic place{.line = line};
        resolve_included_lines(place, included);
        if (!place.file.empty()) line = 0;
    };
    for (map::Entity& entity : map.entities) {
        keep_if_own(entity.line);
        for (map::Property& property : entity.properties) keep_if_own(property.line);
    }
}

}  // namespace difbuild::stages
