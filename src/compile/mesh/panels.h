// Merges the triangles of a mesh into *panels*: convex polygons of one plane and one mapping.
#pragma once

#include <optional>

#include "compile/mesh/weave.h"

namespace difbuild::compile {

struct Panel {
    struct Corner {
        Vec3 point;
        std::optional<PlaneId> beyond;  // The plane of the neighbour along the edge that starts here.
        std::uint32_t triangle = 0;     // One of its own that has this corner.
    };
    std::vector<Corner> corners;  // No more than a surface may have.
    PlaneId plane{};
    std::uint32_t triangle = 0;  // The one whose looks it has.
};

// The planes are those of `welder`. Triangles that are too thin to be drawn are left out.
std::vector<Panel> panels_of(const Weave& weave, geometry::PlaneWelder& welder);

}  // namespace difbuild::compile
