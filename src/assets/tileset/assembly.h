// One prefab for each cell of a solved grid, joined into a single map.
#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "assets/tileset/area.h"
#include "formats/map/map.h"

namespace difbuild::tileset {

constexpr std::size_t max_assembled_lines = 2'000'000;  // Faces and properties.

struct Assembly {
    double tile_size = 320;             // In map units; ten metres at the usual scale.
    std::optional<double> height_step;  // By default the set's, scaled as the tile is.
    std::vector<std::pair<std::string, std::string>> worldspawn;  // These win over the prefabs' keys.
};

// A tile's model, with its origin at the centre of its floor.
struct Prefab {
    std::string path;  // For messages.
    map::Map map;
};

// A grid whose `tile` is an index into `models`, which is all that assembly needs to know of the set.
struct Plan {
    Grid grid;
    std::vector<std::string> models;  // In order of first use.
    Assembly assembly;                // Its height step is always set.
};

// Every cell must have a tile.
Plan plan_of(const nwn::Set& set, Grid grid, Assembly assembly);

// `prefabs` are those of the plan's models. Textures stay locked to their faces, and each name that a prefab
// defines gets "_X_Y" added, with its cell's place, as do the references to it. Throws Error.
map::Map assemble(const Plan& plan, const std::vector<Prefab>& prefabs, Diagnostics& diagnostics);

}  // namespace difbuild::tileset
