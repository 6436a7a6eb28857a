// The polygons that a level is reduced from and to.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "geometry/winding.h"

namespace difbuild::compile::reduce {

using geometry::Box;
using geometry::Plane;
using geometry::Vec3;

struct Facet {
    std::vector<Vec3> ring;  // Convex, clockwise from the front, and seen from there only.
    Plane plane;
    std::uint32_t face = 0;  // Whose texture it shows.
};

Box bounds_of(std::span<const Facet> facets);
// The convex hull of the points as they fall on the plane, without corners that stand out less than `slack`.
std::vector<Vec3> hull_on(const Plane& plane, std::span<const Vec3> points, double slack);
// Whether they lie in one plane and share some area, and so would flicker if both were drawn.
bool overlap_in_plane(const Facet& a, const Facet& b);

}  // namespace difbuild::compile::reduce
