#include "geometry/weld.h"

#include <bit>
#include <utility>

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
    const auto cells = [&](double value) {
        return std::pair(cell_of(value - reach, size), cell_of(value + reach, size));
    };
    const auto [x0, x1] = cells(point.x);
    const auto [y0, y1] = cells(point.y);
    const auto [z0, z1] = cells(point.z);
    if (x0 == x1 && y0 == y1 && z0 == z1) return void(visit(key_of(x0, y0, z0)));
    for (auto x = x0; x <= x1; ++x) {
        for (auto y = y0; y <= y1; ++y) {
            for (auto z = z0; z <= z1; ++z) {
                if (visit(key_of(x, y, z))) return;
            }
        }
    }
}

}  // namespace

// A hash table whose chains run through the items, which are numbered in the order of adding.
struct WeldGrid {
    static constexpr std::uint32_t none = ~0U;

    explicit WeldGrid(std::size_t expected) {
        items_.reserve(expected);
        rehash(std::bit_ceil(2 * expected + 2));
    }

    // The earliest item in the cell that `accept` takes, or `none`.
    template <class Accept>
    std::uint32_t find(std::uint64_t key, Accept accept) const {
        std::uint32_t found = none;
        for (std::uint32_t i = latest_[slot_of(key)]; i != none; i = items_[i].earlier) {
            if (items_[i].key == key && accept(i)) found = i;
        }
        return found;
    }

    void add(std::uint64_t key) {
        if (items_.size() == latest_.size()) rehash(4 * latest_.size());
        items_.push_back({key});
        link(items_.size() - 1);
    }

private:
    struct Item {
        std::uint64_t key = 0;
        std::uint32_t earlier = none;
    };

    std::size_t slot_of(std::uint64_t key) const { return mix(0, key ^ key >> 29) >> shift_; }
    void link(std::uint32_t i) { items_[i].earlier = std::exchange(latest_[slot_of(items_[i].key)], i); }
    void rehash(std::size_t slots) {
        latest_.assign(slots, none);
        shift_ = 64 - std::countr_zero(slots);
        for (std::uint32_t i = 0; i < items_.size(); ++i) link(i);
    }

    std::vector<Item> items_;
    std::vector<std::uint32_t> latest_;
    int shift_ = 0;
};

PointWelder::PointWelder(std::size_t expected) : grid_(std::make_unique<WeldGrid>(expected)) {
    points_.items.reserve(expected);
}

PointWelder::~PointWelder() = default;

PointId PointWelder::add(const Vec3& point) {
    constexpr double reach = tolerance::point_weld;
    std::uint32_t found = WeldGrid::none;
    cells_near(point, reach, point_cell, [&](std::uint64_t key) {
        found = grid_->find(
            key, [&](std::uint32_t i) { return length_squared(points_.items[i] - point) <= reach * reach; });
        return found != WeldGrid::none;
    });
    if (found != WeldGrid::none) return PointId{found};
    grid_->add(key_of(point, point_cell));
    return points_.add(point);
}

PlaneWelder::PlaneWelder(const Vec3& centre, std::size_t expected)
    : centre_(centre), grid_(std::make_unique<WeldGrid>(expected)) {}

PlaneWelder::~PlaneWelder() = default;

PlaneId PlaneWelder::add(const Plane& plane, Ring face) {
    const auto fits = [&](std::uint32_t i) {
        const Plane& other = planes_.items[i];
        return other == plane ||
               (length_squared(other.normal - plane.normal) <= normal_slack * normal_slack &&
                classify(face, other, tolerance::plane_weld) == Lies::on);
    };
    const auto key_of_plane = [&](const Plane& p) {
        return with_distance(key_of(p.normal, normal_cell), cell_of(p.distance(centre_), distance_cell));
    };
    std::uint32_t found = grid_->find(key_of_plane(plane), fits);
    const auto is_found = [&] { return found != WeldGrid::none; };
    if (!is_found()) {
        // A plane that fits here may have turned away from this one by the time it passes the centre.
        const double offset = plane.distance(centre_);
        const double reach = tolerance::plane_weld + normal_slack * length(face[0] - centre_);
        cells_near(plane.normal, normal_slack, normal_cell, [&](std::uint64_t key) {
            const auto last = cell_of(offset + reach, distance_cell);
            for (auto cell = cell_of(offset - reach, distance_cell); cell <= last && !is_found(); ++cell) {
                found = grid_->find(with_distance(key, cell), fits);
            }
            return is_found();
        });
    }
    if (is_found()) return PlaneId{found};

    const bool flipped = is_flipped(plane);
    for (const Plane& side : {flipped ? plane.flipped() : plane, flipped ? plane : plane.flipped()}) {
        grid_->add(key_of_plane(side));
        planes_.add(side);
    }
    return PlaneId{planes_.size() - (flipped ? 1 : 2)};
}

}  // namespace difbuild::geometry
