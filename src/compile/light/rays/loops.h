// The walk of rays through a tree of boxes, which takes several boxes or several rays at a time.
#pragma once

#include <span>
#include <vector>

#include "base/vectors/instruction_set.h"
#include "compile/light/box_node.h"
#include "compile/solids.h"

namespace difbuild::compile::baking {

// A convex polygon: the part of the plane that is behind all its edges.
struct Obstacle {
    Plane plane;
    Slice edges;
    std::uint64_t rank = 0;  // Decides between two at one distance. It goes by content, not by order.
};

struct Obstacles {
    std::vector<BoxNode> nodes;
    std::vector<Obstacle> items;
    std::vector<Plane> edges;
};

struct Ray {
    Vec3 from;
    double length = 0;
    const Obstacle* met = nullptr;
};

struct RayLoops {
    static RayLoops of(InstructionSet set);

    // Ends each ray at the nearest obstacle, if it meets one. Rays that follow each other walk together, so
    // they should be close.
    void (*cast)(const Obstacles& obstacles, const BoxNode& root, const Vec3& direction, std::span<Ray> rays);
    // Whether the ray meets the back of any obstacle from `start` on or, with `or_front`, either side.
    bool (*meets_any)(const Obstacles& obstacles, const BoxNode& root, const Vec3& direction, Ray ray,
                      double start, bool or_front);
};

}  // namespace difbuild::compile::baking
