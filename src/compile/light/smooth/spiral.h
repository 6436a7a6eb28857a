#pragma once

#include <tuple>
#include <vector>

#include "geometry/vec.h"

namespace difbuild::compile::baking {

// Directions that are even over a sphere or, with `cosine`, over a hemisphere as a matt surface sees it.
inline std::vector<geometry::Vec3> spiral(unsigned count, bool cosine) {
    // The golden angle, as a rotation, so that no library's sine is involved.
    constexpr double turn_cos = -0.7373688780783197, turn_sin = 0.6754902942615238;
    std::vector<geometry::Vec3> points;
    points.reserve(count);
    double x = 1, y = 0;
    for (unsigned i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count, z = cosine ? std::sqrt(1 - share) : 1 - 2 * share;
        const double radius = std::sqrt(1 - z * z);
        points.push_back({x * radius, y * radius, z});
        std::tie(x, y) = std::pair(x * turn_cos - y * turn_sin, x * turn_sin + y * turn_cos);
    }
    return points;
}

}  // namespace difbuild::compile::baking
