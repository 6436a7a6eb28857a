// Where a mission's objects are, in world units.
#pragma once

#include <array>

#include "geometry/vec.h"

namespace difbuild::compile::marble {

using geometry::Box;
using geometry::Vec3;

// As a mission has it: about a unit axis, clockwise seen from the axis's tip.
struct Rotation {
    Vec3 axis{1, 0, 0};
    double degrees = 0;

    // From an editor's pitch, yaw and roll: Rz(yaw) Ry(pitch) Rx(roll), each right-handed.
    static Rotation of_angles(const Vec3& angles);
    Vec3 apply(const Vec3& vector) const;
};

struct Pose {
    Vec3 position;
    Rotation rotation;
    Vec3 scale{1, 1, 1};

    Vec3 apply(const Vec3& local) const {
        return position + rotation.apply({local.x * scale.x, local.y * scale.y, local.z * scale.z});
    }
    std::array<Vec3, 8> corners_of(const Box& local) const;
};

// A trigger's shape. The edges are left-handed, as those that the games' editor makes: +x, -y and +z.
struct Volume {
    Vec3 corner;
    std::array<Vec3, 3> edges;

    static Volume of(const Box& box);
    // From a box's corners: round one face, then their opposites.
    static Volume of(const std::array<Vec3, 8>& corners);

    bool is_axial() const {
        return edges[0].y == 0 && edges[0].z == 0 && edges[1].x == 0 && edges[1].z == 0 && edges[2].x == 0 &&
               edges[2].y == 0;
    }
    // How far all of the points are beyond one and the same face. For a single point, negative means inside.
    double gap_to(std::span<const Vec3> points) const;
    bool contains(const Vec3& point) const { return gap_to({&point, 1}) <= 0; }
};

}  // namespace difbuild::compile::marble
