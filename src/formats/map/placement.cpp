#include "formats/map/placement.h"

#include <numbers>

#include "base/data/elementary.h"
#include "geometry/tolerance.h"

namespace difbuild::map {
namespace {

double sine(double degrees) {
    degrees = std::fmod(degrees, 360);
    const double value = elementary::sin(degrees * (std::numbers::pi / 180));
    return std::fmod(degrees, 90) == 0 ? std::round(value) : value;
}

// Written so that NaN fails.
bool is_within(const Vec3& vector, double bound) {
    return std::abs(vector.x) <= bound && std::abs(vector.y) <= bound && std::abs(vector.z) <= bound;
}

}  // namespace

Placement Placement::turn(const Vec3& axis, double degrees) {
    const double sin = sine(degrees), cos = sine(std::fmod(degrees, 360) + 90);
    Placement result;
    for (int i = 0; i < 3; ++i) {
        const Vec3 unit = geometry::unit_axis(i);
        result.rows[i] = unit * cos - cross(axis, unit) * sin + axis * (axis[i] * (1 - cos));
    }
    return result;
}

Placement Placement::scale(const Vec3& factors) {
    return {{{{factors.x, 0, 0}, {0, factors.y, 0}, {0, 0, factors.z}}}};
}

bool Placement::apply(Brush& brush) const {
    const double volume = determinant();
    // A texture axis is the normal of a plane, so it goes by the transpose of the inverse.
    const Placement for_axes{{cross(rows[1], rows[2]) / volume, cross(rows[2], rows[0]) / volume,
                              cross(rows[0], rows[1]) / volume}};
    for (Face& face : brush.faces) {
        for (Vec3& point : face.points) {
            point = moved(point);
            if (!is_within(point, geometry::tolerance::world_extent)) return false;
        }
        if (volume < 0) std::swap(face.points[0], face.points[2]);
        // A mesh may have slivers.
        if (brush.rings.empty() && !geometry::Plane::through(face.points[0], face.points[1], face.points[2]))
            return false;
        for (Axis* axis : {&face.u, &face.v}) {
            axis->direction = for_axes.turned(axis->direction);
            axis->shift -= dot(axis->direction, offset) / axis->scale;
        }
    }
    for (std::vector<Vec3>& ring : brush.rings) {
        for (Vec3& point : ring) {
            point = moved(point);
            if (!is_within(point, geometry::tolerance::world_extent)) return false;
        }
        if (volume < 0) std::ranges::reverse(ring);
    }
    for (std::array<Vec3, 3>& normals : brush.normals) {
        for (Vec3& normal : normals) normal = for_axes.turned(normal);
        if (volume < 0) std::ranges::reverse(normals);
    }
    return true;
}

Placement operator*(const Placement& second, const Placement& first) {
    Placement result{.offset = second.moved(first.offset)};
    for (int i = 0; i < 3; ++i) {
        const Vec3& row = second.rows[i];
        result.rows[i] = first.rows[0] * row.x + first.rows[1] * row.y + first.rows[2] * row.z;
    }
    return result;
}

}  // namespace difbuild::map
