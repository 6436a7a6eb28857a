// Where smooth lighting samples a lightmap.
//
// Each lumel has four points. Those that are buried, wedged in a gap or behind a wall are not used, and a
// lumel without any copies its neighbours, so hidden darkness does not bleed into view.
#pragma once

#include "compile/light/rays/rays.h"
#include "compile/light/receiver.h"

namespace difbuild::compile::baking {

// For each lumel, a bit for each of its points.
using PointSets = std::vector<std::uint8_t>;

// A point is wedged in a gap if a surface is less than this above it.
double least_headroom(const LumelGrid& grid);

// The points that are in solid space.
PointSets buried_points(const Level& level, const Receiver& receiver);
PointSets usable_points(const Receiver& receiver, const PointSets& buried, const Scenery& scenery);

// The usable points of one lumel.
struct Probe {
    bool empty() const { return count == 0; }

    std::array<Vec3, 4> points;
    std::uint32_t count = 0;
    // Among the surfaces of one plane and one size of lumel, probes with one name are the same.
    std::uint64_t name = 0;
    // Tells the lumel from those around it, if it is taken modulo a small number.
    std::uint32_t turn = 0;
};

// One for each lumel. At least one is not empty.
std::vector<Probe> probes_of(const Receiver& receiver, SurfaceId id, const PointSets& usable);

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

// Gives each lumel with an empty probe the mean of its neighbours that have a value, working outwards.
template <class T>
void dilate(std::vector<T>& values, const std::vector<Probe>& probes, const LumelGrid& grid) {
    std::vector<std::uint8_t> known(values.size());
    std::vector<std::uint32_t> missing;
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        known[i] = probes[i].empty() ? 0 : 1;
        if (known[i] == 0) missing.push_back(i);
    }
    for (std::vector<std::uint32_t> filled; !missing.empty(); filled.clear()) {
        std::erase_if(missing, [&](std::uint32_t i) {
            const std::uint32_t s = i % grid.width, t = i / grid.width;
            T sum{};
            int count = 0;
            for (const std::uint32_t k :
                 {s > 0 ? i - 1 : i, s + 1 < grid.width ? i + 1 : i, t > 0 ? i - grid.width : i,
                  t + 1 < grid.height ? i + grid.width : i}) {
                if (known[k] != 0) sum += values[k];
                count += known[k];
            }
            if (count == 0) return false;
            values[i] = sum / count;
            filled.push_back(i);
            return true;
        });
        for (const std::uint32_t i : filled) known[i] = 1;
    }
}

}  // namespace difbuild::compile::baking
