// Scenes of Torque Constructor: XML that lists detail levels, each with entities and brushes.
#pragma once

#include "formats/map/map.h"

namespace difbuild::csx {

// A scene is in world units, and its maps have this geometry_scale whatever the scene's own is.
constexpr double map_units = 32;

// Entities, brushes, faces and properties have the limits of a map, for all levels together. Besides:
constexpr std::size_t max_levels = 10;
constexpr std::size_t max_corners_per_brush = 4'096;  // Of its vertices, and of its faces' corners together.
constexpr std::size_t max_tag_size = 1 << 20;
constexpr std::size_t max_depth = 64;

// A map for each detail level, in file order; at least one. Its lines are those of the scene. A brush with a
// mistake is reported and left out. Throws Error if the file is no scene, is damaged or is past a limit.
std::vector<map::Map> read(std::string_view text, Diagnostics& diagnostics);

}  // namespace difbuild::csx
