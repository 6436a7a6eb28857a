// Convex solids: the space behind every one of some planes.
#pragma once

#include <span>
#include <vector>

#include "base/data/table.h"
#include "geometry/winding.h"

namespace difbuild::geometry {

struct Polyhedron {
    // `empty`: the planes enclose no space, or one too flat to use. `open`: the space has no end on some
    // side.
    enum class Fault : std::uint8_t { none, empty, open };

    std::vector<Vec3> corners;
    // One for each plane. Empty for a plane that does not bound the solid, or that repeats an earlier one.
    std::vector<Slice> faces;
    Box box;
    Fault fault = Fault::none;

    Ring face(std::size_t i) const { return faces[i].of(corners); }
};

Polyhedron polyhedron_from(std::span<const Plane> planes);

// Sweeping a solid by a box gives all the space that the solid covers when it is moved by any offset within
// the box. That space is bounded by the solid's own planes and by these bevels, each moved out by swept().
std::vector<Plane> bevel_planes(const Polyhedron& solid, std::span<const Plane> planes);
// The plane, moved out by the most that any offset within `sweep` carries it.
Plane swept(const Plane& plane, const Box& sweep);

}  // namespace difbuild::geometry
