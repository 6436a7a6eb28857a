// From a scene's brushes, which are rings of vertices, to a map's, which are planes.
#pragma once

#include "formats/csx/scene.h"

namespace difbuild::csx {

// One brush, or several that make up one which is not convex. With `whole`, always one: that of its planes.
// What is wrong with the brush gets a warning.
std::vector<map::Brush> map_brushes(const Brush& brush, double brush_scale, bool whole,
                                    Diagnostics& diagnostics);

// The box along the axes around these, if they take up any space.
std::optional<map::Brush> box_around(const std::vector<const Brush*>& brushes);

}  // namespace difbuild::csx
