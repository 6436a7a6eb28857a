// Moving, turning and scaling brushes with their textures locked.
#pragma once

#include "formats/map/map.h"

namespace difbuild::map {

// An affine map: first the matrix, then the offset.
struct Placement {
    std::array<Vec3, 3> rows{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    Vec3 offset;

    // Counter-clockwise seen from the tip of the unit vector `axis`. Quarter turns are exact.
    static Placement turn(const Vec3& axis, double degrees);
    static Placement scale(const Vec3& factors);

    Vec3 turned(const Vec3& vector) const {
        return {dot(rows[0], vector), dot(rows[1], vector), dot(rows[2], vector)};
    }
    Vec3 moved(const Vec3& point) const { return turned(point) + offset; }
    // By how much volumes grow. It is negative for a mirror image.
    double determinant() const { return dot(rows[0], cross(rows[1], rows[2])); }

    // Each point keeps its texture coordinates, and the faces still face out. The determinant must not be 0.
    // False, with the brush spoilt, if a face ends up outside the world or too small to have a plane.
    [[nodiscard]] bool apply(Brush& brush) const;
};

// `second` after `first`.
Placement operator*(const Placement& second, const Placement& first);

}  // namespace difbuild::map
