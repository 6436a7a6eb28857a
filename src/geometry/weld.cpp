#include "geometry/weld.h"

#include "geometry/tolerance.h"

namespace difbuild::geometry {
namespace {

constexpr double point_cell = 2;
constexpr double normal_cell = 1.0 / 32;
constexpr double distance_cell = 4;
// Per component. Keeps a tiny face, which lies near many planes, from taking one that points elsewhere.
constexpr double normal_slack = 1e-3;

// The grid is shifted off the round numbers where brushes are, so that most look-ups stay in one cell.
std::int64_t cell_of(double value, double size) {
    constexpr double positive = 1LL << 30;
    return static_cast<std::int64_t>(value / size + (positive + 0.37));
}

std::uint64_t hash_of_cell(const Vec3& point, double size) {
    return mix(mix(mix(0, cell_of(point.x, size)), cell_of(point.y, size)), cell_of(point.z, size));
}

// Calls `visit` with the hash of each cell within `reach`, until it returns true.
template <class Visit>
void cells_near(const Vec3& point, double reach, double size, Visit visit) {
    for (auto x = cell_of(point.x - reach, size); x <= cell_of(point.x + reach, size); ++x) {
        for (auto y = cell_of(point.y - reach, size); y <= cell_of(point.y + reach, size); ++y) {
            for (auto z = cell_of(point.z - reach, size); z <= cell_of(point.z + reach, size); ++z) {
                if (visit(mix(mix(mix(0, x), y), z))) return;
            }
        }
    }
}

}  // namespace

PointId PointWelder::add(const Vec3& point) {
    constexpr double reach = tolerance::point_weld;
    std::optional<std::uint32_t> found;
    cells_near(point, reach, point_cell, [&](std::uint64_t hash) {
        found = index_.find(
            hash, [&](std::uint32_t i) { return length_squared(points_.items[i] - point) <= reach * reach; });
        return found.has_value();
    });
    if (found) return PointId{*found};
    index_.insert(hash_of_cell(point, point_cell), points_.size());
    return points_.add(point);
}

PlaneId PlaneWelder::add(const Plane& plane, Ring face) {
    const auto fits = [&](std::uint32_t i) {
        const Plane& other = planes_.items[i];
        return length_squared(other.normal - plane.normal) <= normal_slack * normal_slack &&
               classify(face, other, tolerance::plane_weld) == Lies::on;
    };
    const auto hash_of = [&](const Plane& p) {
        return mix(hash_of_cell(p.normal, normal_cell), cell_of(p.distance(centre_), distance_cell));
    };
    std::optional<std::uint32_t> found = index_.find(hash_of(plane), fits);
    if (!found) {
        // A plane that fits here may have turned away from this one by the time it passes the centre.
        const double offset = plane.distance(centre_);
        const double reach = tolerance::plane_weld + normal_slack * length(face[0] - centre_);
        cells_near(plane.normal, normal_slack, normal_cell, [&](std::uint64_t hash) {
            const auto last = cell_of(offset + reach, distance_cell);
            for (auto cell = cell_of(offset - reach, distance_cell); cell <= last && !found; ++cell) {
                found = index_.find(mix(hash, cell), fits);
            }
            return found.has_value();
        });
    }
    if (found) return PlaneId{*found};

    const bool flipped = plane.normal[major_axis(plane.normal)] < 0;
    for (const Plane& side : {flipped ? plane.flipped() : plane, flipped ? plane : plane.flipped()}) {
        index_.insert(hash_of(side), planes_.size());
        planes_.add(side);
    }
    return PlaneId{planes_.size() - (flipped ? 1 : 2)};
}

}  // namespace difbuild::geometry
