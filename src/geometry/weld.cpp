#include "geometry/weld.h"

#include <boost/unordered/unordered_flat_map.hpp>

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

// Cells that are very far apart may share a key. That is harmless, since whatever is found is then measured.
std::uint64_t key_of(std::uint64_t x, std::uint64_t y, std::uint64_t z) {
    return (x << 42) + (y << 21) + z;
}

std::uint64_t key_of(const Vec3& point, double size) {
    return key_of(cell_of(point.x, size), cell_of(point.y, size), cell_of(point.z, size));
}

// A normal has 64 cells along each axis, which leaves the bits above those of z for the plane's distance.
std::uint64_t with_distance(std::uint64_t normal_key, std::uint64_t distance) {
    return normal_key + (distance << 7);
}

// Calls `visit` with the key of each cell within `reach`, until it returns true.
template <class Visit>
void cells_near(const Vec3& point, double reach, double size, Visit visit) {
    for (auto x = cell_of(point.x - reach, size); x <= cell_of(point.x + reach, size); ++x) {
        for (auto y = cell_of(point.y - reach, size); y <= cell_of(point.y + reach, size); ++y) {
            for (auto z = cell_of(point.z - reach, size); z <= cell_of(point.z + reach, size); ++z) {
                if (visit(key_of(x, y, z))) return;
            }
        }
    }
}

}  // namespace

struct WeldGrid {
    explicit WeldGrid(std::size_t expected) { cells.reserve(expected); }

    // The earliest index in the cell that `accept` takes.
    template <class Accept>
    std::optional<std::uint32_t> find(std::uint64_t key, Accept accept) const {
        const auto cell = cells.find(key);
        if (cell == cells.end()) return std::nullopt;
        const auto found = std::find_if(cell->second.begin(), cell->second.end(), accept);
        return found != cell->second.end() ? std::optional(*found) : std::nullopt;
    }

    boost::unordered_flat_map<std::uint64_t, boost::container::small_vector<std::uint32_t, 2>> cells;
};

PointWelder::PointWelder(std::size_t expected) : grid_(std::make_unique<WeldGrid>(expected)) {
    points_.items.reserve(expected);
}

PointWelder::~PointWelder() = default;

PointId PointWelder::add(const Vec3& point) {
    constexpr double reach = tolerance::point_weld;
    std::optional<std::uint32_t> found;
    cells_near(point, reach, point_cell, [&](std::uint64_t key) {
        found = grid_->find(
            key, [&](std::uint32_t i) { return length_squared(points_.items[i] - point) <= reach * reach; });
        return found.has_value();
    });
    if (found) return PointId{*found};
    grid_->cells[key_of(point, point_cell)].push_back(points_.size());
    return points_.add(point);
}

PlaneWelder::PlaneWelder(const Vec3& centre, std::size_t expected)
    : centre_(centre), grid_(std::make_unique<WeldGrid>(expected)) {}

PlaneWelder::~PlaneWelder() = default;

PlaneId PlaneWelder::add(const Plane& plane, Ring face) {
    const auto fits = [&](std::uint32_t i) {
        const Plane& other = planes_.items[i];
        return length_squared(other.normal - plane.normal) <= normal_slack * normal_slack &&
               classify(face, other, tolerance::plane_weld) == Lies::on;
    };
    const auto key_of_plane = [&](const Plane& p) {
        return with_distance(key_of(p.normal, normal_cell), cell_of(p.distance(centre_), distance_cell));
    };
    std::optional<std::uint32_t> found = grid_->find(key_of_plane(plane), fits);
    if (!found) {
        // A plane that fits here may have turned away from this one by the time it passes the centre.
        const double offset = plane.distance(centre_);
        const double reach = tolerance::plane_weld + normal_slack * length(face[0] - centre_);
        cells_near(plane.normal, normal_slack, normal_cell, [&](std::uint64_t key) {
            const auto last = cell_of(offset + reach, distance_cell);
            for (auto cell = cell_of(offset - reach, distance_cell); cell <= last && !found; ++cell) {
                found = grid_->find(with_distance(key, cell), fits);
            }
            return found.has_value();
        });
    }
    if (found) return PlaneId{*found};

    const bool flipped = is_flipped(plane);
    for (const Plane& side : {flipped ? plane.flipped() : plane, flipped ? plane : plane.flipped()}) {
        grid_->cells[key_of_plane(side)].push_back(planes_.size());
        planes_.add(side);
    }
    return PlaneId{planes_.size() - (flipped ? 1 : 2)};
}

}  // namespace difbuild::geometry
