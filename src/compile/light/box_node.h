// A tree of boxes with eight to a node, in the form that vector instructions test at once.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "geometry/vec.h"

namespace difbuild::compile::baking {

using FloatPoint = std::array<float, 3>;

inline FloatPoint rounded(const geometry::Vec3& point) {
    return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z)};
}

// The default is empty.
struct FloatBox {
    static constexpr float far = 1e30F;

    void add(const FloatBox& other) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = std::min(min[axis], other.min[axis]);
            max[axis] = std::max(max[axis], other.max[axis]);
        }
    }

    geometry::Box exact() const { return {{min[0], min[1], min[2]}, {max[0], max[1], max[2]}}; }

    FloatPoint min{far, far, far};
    FloatPoint max{-far, -far, -far};
};

// The box of a missing child is empty.
struct BoxNode {
    static constexpr std::uint32_t width = 8;
    // With this bit, a child is an item and not a node.
    static constexpr std::uint32_t item_mark = 0x80000000;
    static constexpr std::size_t max_depth = 64;
    // No walk has more children waiting than this.
    static constexpr std::size_t most_waiting = max_depth * width;

    void set_box(std::size_t child, const FloatBox& box) {
        for (int axis = 0; axis < 3; ++axis) {
            faces[axis][child] = box.min[axis];
            faces[3 + axis][child] = box.max[axis];
        }
    }

    // The least x, y and z, and then the greatest.
    alignas(32) std::array<std::array<float, width>, 6> faces;
    std::array<std::uint32_t, width> children;
};

}  // namespace difbuild::compile::baking
