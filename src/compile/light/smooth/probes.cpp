#include "compile/light/smooth/probes.h"

#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

// In map units.
constexpr double lift = 0.1;

// A turned square.
constexpr std::array<std::array<double, 2>, 4> places{
    {{0.37, 0.13}, {0.87, 0.37}, {0.63, 0.87}, {0.13, 0.63}}};

using Points = std::array<Vec3, places.size()>;
// A cell of the world's grid, along the axes in the world's order.
using Cell = std::array<int, 2>;

// The points of a cell are the same for every surface of a plane, also where one lightmap is transposed.
class Lattice {
public:
    explicit Lattice(const Receiver& receiver) : grid_(receiver.grid) {
        const int dropped = 3 - grid_.axis_s - grid_.axis_t;
        const Plane through_zero{receiver.plane.normal, 0};
        const auto step = [&](int axis) {
            return through_zero.project(geometry::unit_axis(axis) * grid_.lumel, dropped);
        };
        steps_ = {step(std::min(grid_.axis_s, grid_.axis_t)), step(std::max(grid_.axis_s, grid_.axis_t))};
        const Vec3 origin = receiver.plane.project({}, dropped) + receiver.plane.normal * lift;
        for (std::size_t i = 0; i < places.size(); ++i)
            at_zero_[i] = origin + steps_[0] * places[i][0] + steps_[1] * places[i][1];
    }

    // Calls `visit(lumel, cell, points)` for each lumel.
    template <class Visit>
    void each(const Visit& visit) const {
        std::uint32_t lumel = 0;
        for (int t = grid_.first_t; t < grid_.first_t + static_cast<int>(grid_.height); ++t) {
            for (int s = grid_.first_s; s < grid_.first_s + static_cast<int>(grid_.width); ++s) {
                const Cell cell = grid_.axis_s < grid_.axis_t ? Cell{s, t} : Cell{t, s};
                const Vec3 shift = steps_[0] * cell[0] + steps_[1] * cell[1];
                visit(lumel++, cell,
                      Points{at_zero_[0] + shift, at_zero_[1] + shift, at_zero_[2] + shift,
                             at_zero_[3] + shift});
            }
        }
    }

private:
    LumelGrid grid_;
    std::array<Vec3, 2> steps_;
    Points at_zero_;
};

// For a point that is lifted off the plane and beyond the polygon: the nearest that is as high and inside.
std::optional<Vec3> rim_near(const Receiver& receiver, const Vec3& middle, const Vec3& point) {
    const Vec3 nearest = geometry::nearest_point(receiver.ring, receiver.plane, point);
    if (length_squared(nearest - point) < 2 * lift * lift) return std::nullopt;
    const Vec3 inwards = middle - nearest;
    return nearest + inwards * std::min(1.0, 4 * lift / length(inwards)) + receiver.plane.normal * lift;
}

}  // namespace

double least_headroom(const LumelGrid& grid) {
    return std::max(2.0, grid.lumel / 8.0);
}

PointSets buried_points(const Level& level, const Receiver& receiver) {
    const LumelGrid& grid = receiver.grid;
    const Space space{level.surfaces.tree, level.solids.planes};
    // All the points of a convex outline take one way down the tree as far as this.
    const auto descend = [&](Child at, Ring outline) {
        while (!is_leaf(at)) {
            const Node& node = space.tree.nodes[at];
            const geometry::Lies lies =
                classify(outline, space.plane(node.plane), geometry::tolerance::rounding);
            if (lies == geometry::Lies::across || lies == geometry::Lies::on) break;
            at = lies == geometry::Lies::front ? node.front : node.back;
        }
        return at;
    };
    const auto corner = [&](std::uint32_t s, std::uint32_t t) {
        return grid.point(receiver.plane, s, t) + receiver.plane.normal * lift;
    };
    const Child top =
        descend(space.tree.root, std::array{corner(0, 0), corner(0, grid.height),
                                            corner(grid.width, grid.height), corner(grid.width, 0)});

    PointSets buried(grid.size());
    Lattice(receiver).each([&](std::uint32_t lumel, Cell /*cell*/, const Points& points) {
        const Child common = descend(top, points);
        for (std::size_t i = 0; i < points.size(); ++i) {
            if (is_solid(space.leaf_at(points[i], common))) buried[lumel] |= 1U << i;
        }
    });
    return buried;
}

PointSets usable_points(const Receiver& receiver, const PointSets& buried, const Scenery& scenery) {
    const double headroom = least_headroom(receiver.grid);
    const Vec3 middle = geometry::centre(receiver.ring);
    const Rays rays(scenery, receiver.extent().grown(headroom));
    std::vector<Ray> upwards;
    std::vector<std::pair<std::uint32_t, std::uint8_t>> owners;
    upwards.reserve(places.size() * buried.size());
    owners.reserve(upwards.capacity());
    Lattice(receiver).each([&](std::uint32_t lumel, Cell /*cell*/, const Points& points) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            if ((buried[lumel] >> i & 1) != 0) continue;
            const std::optional<Vec3> rim = rim_near(receiver, middle, points[i]);
            if (rim && rays.in_shadow(points[i], *rim)) continue;
            upwards.push_back({points[i], headroom});
            owners.emplace_back(lumel, 1U << i);
        }
    });
    rays.cast(receiver.plane.normal, upwards);
    PointSets usable(buried.size());
    for (std::size_t i = 0; i < upwards.size(); ++i) {
        if (upwards[i].met == nullptr) usable[owners[i].first] |= owners[i].second;
    }
    return usable;
}

std::vector<Probe> probes_of(const Receiver& receiver, SurfaceId id, const PointSets& usable) {
    std::vector<Probe> probes(usable.size());
    bool any = false;
    Lattice(receiver).each([&](std::uint32_t lumel, Cell cell, const Points& points) {
        Probe& probe = probes[lumel];
        for (std::size_t i = 0; i < places.size(); ++i) {
            if ((usable[lumel] >> i & 1) != 0) probe.points[probe.count++] = points[i];
        }
        // The world is far less than this many lumels wide.
        constexpr int bits = 28;
        const std::uint64_t a = cell[0] + (1 << (bits - 1)), b = cell[1] + (1 << (bits - 1));
        probe.name = (a << bits | b) << places.size() | usable[lumel];
        probe.turn = a + 2 * b;
        any = any || !probe.empty();
    });
    // A face in a recess that is smaller than a lumel still needs light. No other name ends in an empty set.
    if (!any) {
        const Vec3 middle = geometry::centre(receiver.ring) + receiver.plane.normal * lift;
        probes[lumel_at(receiver.grid, middle)] = {{middle}, 1, std::uint64_t{index_of(id)} << places.size()};
    }
    return probes;
}

}  // namespace difbuild::compile::baking
