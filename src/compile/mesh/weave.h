// A mesh as triangles that know their neighbours.
#pragma once

#include <array>

#include "compile/sets.h"
#include "compile/solids.h"
#include "formats/map/map.h"

namespace difbuild::compile {

// Edge 3t + k runs from corner k of triangle t to the next corner.
using Edge = std::uint32_t;
constexpr Edge no_edge = 0xFFFFFFFF;

constexpr std::uint32_t triangle_of(Edge edge) {
    return edge / 3;
}
constexpr Edge next_in_triangle(Edge edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

struct Weave {
    struct Triangle {
        std::array<PointId, 3> corners{};
        const map::Face* front = nullptr;
        const map::Face* back = nullptr;  // Set if it is drawn from behind too.
        Shell shell = Shell::open;
    };

    Table<PointId, Vec3> points;
    std::vector<Triangle> triangles;
    // For each edge, the one that runs against it. There is none unless exactly two triangles meet there.
    std::vector<Edge> twins;
    // One of each pair of edges that should be twins but run the same way, because a face is turned over.
    std::vector<Edge> clashes;

    const Vec3& start(Edge edge) const { return points[triangles[triangle_of(edge)].corners[edge % 3]]; }
    const Vec3& end(Edge edge) const { return start(next_in_triangle(edge)); }
    std::array<Vec3, 3> ring(std::uint32_t triangle) const {
        return {start(3 * triangle), start(3 * triangle + 1), start(3 * triangle + 2)};
    }
};

// Welds the corners. Of triangles with the same corners the last counts, and two that lie back to back become
// one with two sides.
Weave weave_of(const map::Brush& mesh);

}  // namespace difbuild::compile
