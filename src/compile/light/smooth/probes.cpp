#include "compile/light/smooth/probes.h"

#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

// In map units.
constexpr double lift = 0.1;
constexpr double least_headroom = 2;

// A turned square.
constexpr std::array<std::array<double, 2>, 4> places{
    {{0.37, 0.13}, {0.87, 0.37}, {0.63, 0.87}, {0.13, 0.63}}};

// A lumel as a cell of the world's grid, with the axes in the world's order. So its points are the same for
// every surface of the plane, also where one lightmap is transposed.
struct Cell {
    Cell(const LumelGrid& grid, std::uint32_t lumel)
        : axes{grid.axis_s, grid.axis_t},
          at{grid.first_s + static_cast<int>(lumel % grid.width),
             grid.first_t + static_cast<int>(lumel / grid.width)} {
        if (axes[0] < axes[1]) return;
        std::swap(axes[0], axes[1]);
        std::swap(at[0], at[1]);
    }

    Vec3 point(const Receiver& receiver, std::size_t number) const {
        std::array<double, 3> flat{};
        for (std::size_t i = 0; i < 2; ++i) flat[axes[i]] = (at[i] + places[number][i]) * receiver.grid.lumel;
        return receiver.plane.project({flat[0], flat[1], flat[2]}, 3 - axes[0] - axes[1]) +
               receiver.plane.normal * lift;
    }

    std::array<int, 2> axes;
    std::array<int, 2> at;
};

// For a point that is lifted off the plane and beyond the polygon: the nearest that is as high and inside.
std::optional<Vec3> rim_near(const Receiver& receiver, const Vec3& middle, const Vec3& point) {
    const Vec3 nearest = geometry::nearest_point(receiver.ring, receiver.plane, point);
    if (length_squared(nearest - point) < 2 * lift * lift) return std::nullopt;
    const Vec3 inwards = middle - nearest;
    return nearest + inwards * std::min(1.0, 4 * lift / length(inwards)) + receiver.plane.normal * lift;
}

}  // namespace

PointSets buried_points(const Level& level, const Receiver& receiver) {
    const LumelGrid& grid = receiver.grid;
    const Space space{level.surfaces.tree, level.solids.planes};
    const auto corner = [&](std::uint32_t s, std::uint32_t t) {
        return grid.point(receiver.plane, s, t) + receiver.plane.normal * lift;
    };
    const std::array rectangle{corner(0, 0), corner(0, grid.height), corner(grid.width, grid.height),
                               corner(grid.width, 0)};
    // All the points take one way down the tree as far as this.
    Child top = space.tree.root;
    while (!is_leaf(top)) {
        const Node& node = space.tree.nodes[top];
        const geometry::Lies lies =
            classify(rectangle, space.plane(node.plane), geometry::tolerance::rounding);
        if (lies == geometry::Lies::across || lies == geometry::Lies::on) break;
        top = lies == geometry::Lies::front ? node.front : node.back;
    }

    PointSets buried(grid.size());
    for (std::uint32_t lumel = 0; lumel < buried.size(); ++lumel) {
        const Cell cell(grid, lumel);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec3 point = cell.point(receiver, i);
            Child at = top;
            while (!is_leaf(at)) {
                const Node& node = space.tree.nodes[at];
                at = space.plane(node.plane).distance(point) >= 0 ? node.front : node.back;
            }
            if (is_solid(number_of(at))) buried[lumel] |= 1U << i;
        }
    }
    return buried;
}

PointSets usable_points(const Receiver& receiver, const PointSets& buried, const Rays& rays) {
    const double headroom = std::max(least_headroom, receiver.grid.lumel / 8.0);
    const Vec3 middle = geometry::centre(receiver.ring);
    PointSets usable(buried.size());
    for (std::uint32_t lumel = 0; lumel < usable.size(); ++lumel) {
        const Cell cell(receiver.grid, lumel);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if ((buried[lumel] >> i & 1) != 0) continue;
            const Vec3 point = cell.point(receiver, i);
            const std::optional<Vec3> rim = rim_near(receiver, middle, point);
            if ((!rim || !rays.in_shadow(point, *rim)) &&
                !rays.first_hit(point, receiver.plane.normal, headroom))
                usable[lumel] |= 1U << i;
        }
    }
    return usable;
}

std::vector<Probe> probes_of(const Receiver& receiver, SurfaceId id, const PointSets& usable) {
    std::vector<Probe> probes(usable.size());
    bool any = false;
    for (std::uint32_t lumel = 0; lumel < usable.size(); ++lumel) {
        Probe& probe = probes[lumel];
        const Cell cell(receiver.grid, lumel);
        for (std::size_t i = 0; i < places.size(); ++i) {
            if ((usable[lumel] >> i & 1) != 0) probe.points[probe.count++] = cell.point(receiver, i);
        }
        // The world is far less than this many lumels wide.
        constexpr int bits = 28;
        const std::uint64_t a = cell.at[0] + (1 << (bits - 1)), b = cell.at[1] + (1 << (bits - 1));
        probe.name = (a << bits | b) << places.size() | usable[lumel];
        probe.turn = a + 2 * b;
        any = any || !probe.empty();
    }
    // A face in a recess that is smaller than a lumel still needs light. No other name ends in an empty set.
    if (!any) {
        const Vec3 middle = geometry::centre(receiver.ring) + receiver.plane.normal * lift;
        probes[lumel_at(receiver.grid, middle)] = {{middle}, 1, std::uint64_t{index_of(id)} << places.size()};
    }
    return probes;
}

}  // namespace difbuild::compile::baking
