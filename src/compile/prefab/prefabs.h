// misc_external_map: an entity that places another map, scene or mesh.
#pragma once

#include <functional>

#include "formats/map/map.h"

namespace difbuild::compile {

constexpr std::size_t max_prefab_nesting = 16;
// Of the entities, properties and faces that placing copies, at all depths together.
constexpr std::size_t max_prefab_copies = 2'000'000;

struct PrefabFiles {
    // The path of the file that the one at `from` names. Throws Error, with what to do, if there is none.
    std::function<std::string(const std::string& name, const std::string& from)> find;
    // Its first detail level. What this reports and throws must name the file.
    std::function<map::Map(const std::string& path, Diagnostics&)> read;
};

bool has_prefabs(const map::Map& map);

// Puts the prefabs into the map, whose own path is `path`. Their lines are numbered as included_files.h says,
// in messages too, and the result tells how. Throws Error past a limit.
Places place_prefabs(map::Map& map, const std::string& path, const PrefabFiles& files,
                     Diagnostics& diagnostics);

}  // namespace difbuild::compile
