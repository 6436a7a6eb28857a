// Where smooth lighting samples a lightmap.
//
// Each lumel has four points. Those that are buried, or behind a wall, are not used, and neither are those in
// a gap if the open part of the surface is near. A lumel without any copies its neighbours. So hidden
// darkness does not bleed into view, and nor does the light of the next room.
#pragma once

#include "compile/light/rays/rays.h"
#include "compile/light/receiver.h"

namespace difbuild::compile::baking {

// In map units: how far off the surface the points are.
constexpr double probe_lift = 0.1;

// A bit for each point of a lumel.
struct LumelPoints {
    std::uint8_t buried : 4 = 0;  // In solid space.
    std::uint8_t usable : 4 = 0;
    bool is_in_gap = false;  // All that are usable are.
    friend bool operator==(const LumelPoints&, const LumelPoints&) = default;
};
using PointSets = std::vector<LumelPoints>;

// A point is in a gap if a surface is less than this above it.
double gap_height(std::uint32_t lumel);

// Fills in only `buried`.
PointSets buried_points(const Level& level, const Receiver& receiver);
void find_usable_points(const Receiver& receiver, const Scenery& scenery, PointSets& points);

// One lumel.
struct Probe {
    bool empty() const { return count == 0; }

    std::array<Vec3, 4> points;  // The usable ones come first.
    std::uint32_t count = 0;
    // Tells the lumel from those around it, if it is taken modulo a small number.
    std::uint32_t turn = 0;
    // Among the flat surfaces of one plane and one size of lumel, probes with one name are the same.
    std::uint64_t name = 0;
    Vec3 normal;  // For shading. Beyond a curved surface's outline it may be longer than 1.
};

// One for each lumel. At least one is not empty.
class Probes {
public:
    Probes(const Receiver& receiver, SurfaceId id, const PointSets& points);

    std::size_t size() const { return items_.size(); }
    const Probe& operator[](std::size_t lumel) const { return items_[lumel]; }

    // Gives each lumel with an empty probe the mean of its neighbours that have a value, working outwards.
    template <class T>
    void dilate(std::vector<T>& values) const {
        for (const Fill& fill : fills_) {
            T sum{};
            for (std::uint32_t i = 0; i < fill.count; ++i) sum += values[fill.sources[i]];
            values[fill.lumel] = sum / fill.count;
        }
    }

    const LumelGrid grid;

private:
    struct Fill {
        std::uint32_t lumel = 0;
        std::uint32_t count = 0;
        std::array<std::uint32_t, 4> sources{};
    };
    void plan_fills(const PointSets& points);
    Fill fill_for(std::uint32_t lumel, const std::vector<std::uint8_t>& known, bool diagonally) const;

    std::vector<Probe> items_;
    std::vector<Fill> fills_;
};

// The lumel over a point, or the nearest.
inline std::size_t lumel_at(const LumelGrid& grid, const Vec3& point) {
    const std::array<double, 3> along{point.x, point.y, point.z};
    const double scale = 1.0 / grid.lumel;
    const auto cell = [&](int axis, int first, std::uint32_t count) {
        return std::clamp(static_cast<int>(along[axis] * scale - first), 0, static_cast<int>(count) - 1);
    };
    return cell(grid.axis_t, grid.first_t, grid.height) * grid.width +
           cell(grid.axis_s, grid.first_s, grid.width);
}

// Calls `visit(lumel)` for this one and the eight around it.
template <class Visit>
void each_lumel_around(const LumelGrid& grid, std::uint32_t lumel, const Visit& visit) {
    const std::uint32_t s = lumel % grid.width, t = lumel / grid.width;
    for (std::uint32_t row = std::max(t, 1U) - 1; row < std::min(t + 2, grid.height); ++row) {
        for (std::uint32_t column = std::max(s, 1U) - 1; column < std::min(s + 2, grid.width); ++column)
            visit(row * grid.width + column);
    }
}

}  // namespace difbuild::compile::baking
