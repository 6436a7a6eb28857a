// Where a surface's lightmap lies in the world. A lumel is one pixel of a lightmap.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// The border around each lightmap in its sheet, and the largest side that then leaves a sheet's last row
// free.
constexpr std::uint32_t lightmap_border = 2;
constexpr std::uint32_t max_lightmap_side = 251;

// The cells of the world's lumel grid that a polygon's lightmap covers, with half a cell to spare for the
// filter. The grid runs along two of the world's axes, s and t, chosen so that it is never wider than tall.
struct LumelGrid {
    std::int32_t axis_s = 0;
    std::int32_t axis_t = 0;
    std::int32_t first_s = 0;  // In lumels from the origin.
    std::int32_t first_t = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t lumel = 0;  // The side of one, in map units.

    static LumelGrid over(Ring ring, const Vec3& normal, std::uint32_t lumel) {
        // A corner that rounding left just past a line of the grid must not add a row.
        constexpr double slack = 1e-7;
        const Box box = Box::around(ring);
        const auto first = [&](int axis) {
            return static_cast<std::int32_t>(std::floor(box.min[axis] / lumel - 0.5 + slack));
        };
        const auto count = [&](int axis) {
            return static_cast<std::uint32_t>(std::ceil(box.max[axis] / lumel + 0.5 - slack) - first(axis));
        };
        const int dropped = geometry::major_axis(normal);
        int s = dropped == 0 ? 1 : 0, t = dropped == 2 ? 1 : 2;
        if (count(s) > count(t)) std::swap(s, t);
        return {s, t, first(s), first(t), count(s), count(t), lumel};
    }

    // For the same polygon, with lumels twice as large.
    LumelGrid coarser() const {
        const auto first = [](std::int32_t cell) {
            return static_cast<std::int32_t>(std::floor((cell - 0.5) / 2));
        };
        const auto count = [&](std::int32_t cell, std::uint32_t cells) {
            return static_cast<std::uint32_t>(std::ceil((cell + 0.5 + cells) / 2) - first(cell));
        };
        return {
            axis_s,   axis_t, first(first_s), first(first_t), count(first_s, width), count(first_t, height),
            2 * lumel};
    }

    std::size_t size() const { return std::size_t{width} * height; }
    // The point of the plane under a position in the lightmap. (0, 0) is the corner of the first lumel, and
    // (0.5, 0.5) its centre.
    Vec3 point(const Plane& plane, double s, double t) const {
        Vec3 flat;
        flat[axis_s] = (first_s + s) * lumel;
        flat[axis_t] = (first_t + t) * lumel;
        return plane.project(flat, 3 - axis_s - axis_t);
    }
};

}  // namespace difbuild::compile
