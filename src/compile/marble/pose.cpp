#include "compile/marble/pose.h"

#include <numbers>

#include "base/data/elementary.h"

namespace difbuild::compile::marble {
namespace {

constexpr double radians_per_degree = std::numbers::pi / 180;
constexpr double negligible = 1e-7;  // Less than a mission's numbers show.

struct Quaternion {
    double w = 1;
    Vec3 v;

    static Quaternion about(int axis, double degrees) {
        const double half = degrees * radians_per_degree / 2;
        return {elementary::cos(half), geometry::unit_axis(axis) * elementary::sin(half)};
    }
    Quaternion operator*(const Quaternion& b) const {
        return {w * b.w - dot(v, b.v), b.v * w + v * b.w + cross(v, b.v)};
    }
};

}  // namespace

Rotation Rotation::of_angles(const Vec3& angles) {
    const Quaternion q =
        Quaternion::about(2, angles.y) * Quaternion::about(1, angles.x) * Quaternion::about(0, angles.z);
    if (length(q.v) < negligible) return {};
    const Vec3 axis = normalized(q.v);
    // Half a turn is the same either way round, so its axis is given the usual sign.
    const bool turn_over = std::abs(q.w) < negligible ? axis[geometry::major_axis(axis)] < 0 : q.w > 0;
    return {turn_over ? -axis : axis, 2 * elementary::atan2(length(q.v), std::abs(q.w)) / radians_per_degree};
}

Vec3 Rotation::apply(const Vec3& vector) const {
    const double angle = -degrees * radians_per_degree;
    return vector * elementary::cos(angle) + cross(axis, vector) * elementary::sin(angle) +
           axis * (dot(axis, vector) * (1 - elementary::cos(angle)));
}

std::array<Vec3, 8> Pose::corners_of(const Box& local) const {
    std::array<Vec3, 8> corners;
    for (int i = 0; i < 8; ++i) {
        const auto end = [&](int axis) { return ((i >> axis & 1) != 0 ? local.max : local.min)[axis]; };
        corners[i] = apply({end(0), end(1), end(2)});
    }
    return corners;
}

Volume Volume::of(const Box& box) {
    const Vec3 size = box.size();
    return {{box.min.x, box.max.y, box.min.z}, {{{size.x, 0, 0}, {0, -size.y, 0}, {0, 0, size.z}}}};
}

Volume Volume::of(const std::array<Vec3, 8>& corners) {
    Volume volume{corners[0], {corners[1] - corners[0], corners[3] - corners[0], corners[4] - corners[0]}};
    auto& [a, b, c] = volume.edges;
    const Box around = Box::around(corners);
    const double content = dot(cross(a, b), c);
    if (std::abs(content) >= around.size().x * around.size().y * around.size().z * (1 - negligible))
        return of(around);
    if (content > 0) std::swap(a, b);
    return volume;
}

double Volume::gap_to(std::span<const Vec3> points) const {
    double gap = -Box::far;
    for (int i = 0; i < 3; ++i) {
        const Vec3 inward = normalized(cross(edges[(i + 2) % 3], edges[(i + 1) % 3]));
        double low = Box::far, high = -Box::far;
        for (const Vec3& point : points) {
            low = std::min(low, dot(point - corner, inward));
            high = std::max(high, dot(point - corner, inward));
        }
        gap = std::max({gap, -high, low - dot(edges[i], inward)});
    }
    return gap;
}

}  // namespace difbuild::compile::marble
