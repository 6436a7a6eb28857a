// The polygons that levels are compared by.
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
    std::uint32_t face = 0;  // The side of the finest level whose texture it shows.
};

inline Box bounds_of(std::span<const Facet> facets) {
    Box box;
    for (const Facet& facet : facets) box.add(Box::around(facet.ring));
    return box;
}

}  // namespace difbuild::compile::reduce
