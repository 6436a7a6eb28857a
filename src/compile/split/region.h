// The boxes of space that the parts of a split map fill. They meet at seams, which are planes along the axes.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// All space, or a half of another region. It is in world units, so that every detail level is cut alike.
struct Region {
    int axis = 0;
    double at = 0;
    // None for a part's region; otherwise the one below `at`, then the one above.
    std::vector<Region> halves;

    // It faces the upper half. `scale` is a map's geometry_scale.
    Plane seam(double scale) const { return {geometry::unit_axis(axis), -at * scale}; }
};

// The planes that bound one part, facing out of it, in map units.
using Seams = std::vector<Plane>;

// Both list the parts in the same order.
std::vector<Seams> seams_of_parts(const Region& space, double scale);
std::vector<Region*> parts_of(Region& space);

// Adds the plane and its opposite, and returns the plane.
PlaneId add_plane(Solids& solids, const Plane& plane);

// How far an inner zone ends before a seam, in world units. An engine loses its way among the zones if one
// interior's box touches an inner zone of another.
constexpr double zone_setback = 1.0 / 16;

}  // namespace difbuild::compile
