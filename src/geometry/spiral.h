#pragma once

#include <tuple>
#include <vector>

#include "geometry/vec.h"

namespace difbuild::geometry {

// Directions whose cosine with the axis is at least `least`, which is -1 for a whole sphere. They are even
// or, if `as_seen`, as dense as a matt surface at right angles to the axis sees them.
inline std::vector<Vec3> spiral(const Vec3& axis, double least, unsigned count, bool as_seen) {
    // The golden angle, as a rotation, so that no library's sine is involved.
    constexpr double turn_cos = -0.7373688780783197, turn_sin = 0.6754902942615238;
    std::vector<Vec3> points;
    points.reserve(count);
    const Vec3 right = perpendicular(axis), ahead = cross(axis, right);
    double x = 1, y = 0;
    for (unsigned i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count;
        const double z = as_seen ? std::sqrt(1 - share * (1 - least * least)) : 1 - share * (1 - least);
        const double radius = std::sqrt(1 - z * z);
        points.push_back(right * (x * radius) + ahead * (y * radius) + axis * z);
        std::tie(x, y) = std::pair(x * turn_cos - y * turn_sin, x * turn_sin + y * turn_cos);
    }
    return points;
}

}  // namespace difbuild::geometry
