// Which samples of a grid a convex outline covers. Sample (x, y) has its centre at (x + 0.5, y + 0.5).
#pragma once

#include <utility>

#include "geometry/winding.h"

namespace difbuild::geometry {

// The first sample whose centre is at or after `position`, within `low` to `high`.
inline int sample_from(double position, int low, int high) {
    const double sample = std::ceil(position - 0.5);
    return sample > low ? static_cast<int>(std::min<double>(sample, high)) : low;
}

// The first sample of the row that is covered, and the one after the last. Each edge is walked downward, so
// that the two polygons that share it agree on it to the bit and leave no crack.
inline std::pair<int, int> covered_span(Ring outline, int row, int width) {
    const double y = row + 0.5;
    double left = Box::far;
    double right = -Box::far;
    const Vec3* previous = &outline.back();
    for (const Vec3& corner : outline) {
        const Vec3& upper = previous->y < corner.y ? *previous : corner;
        const Vec3& lower = previous->y < corner.y ? corner : *previous;
        previous = &corner;
        if (y < upper.y || y >= lower.y) continue;
        const double x = upper.x + (lower.x - upper.x) * (y - upper.y) / (lower.y - upper.y);
        left = std::min(left, x);
        right = std::max(right, x);
    }
    return {sample_from(left, 0, width), sample_from(right, 0, width)};
}

}  // namespace difbuild::geometry
