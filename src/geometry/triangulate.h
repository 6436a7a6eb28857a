#pragma once

#include <array>
#include <vector>

#include "geometry/winding.h"

namespace difbuild::geometry {

// Cuts a polygon, which may be concave or warped, into triangles that run the way it does. They are indexes
// of its corners, and there are always two fewer than corners, so some have no area if the polygon has none
// or crosses itself. A quadrilateral is cut from its first corner if it can be.
std::vector<std::array<std::uint32_t, 3>> triangulate(Ring ring);

}  // namespace difbuild::geometry
