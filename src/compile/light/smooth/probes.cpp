#include "compile/light/smooth/probes.h"

#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

constexpr double lift = probe_lift;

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

// A lumel's middle may lie well beyond a narrow facet. The curve goes on there as it began, so that the
// game's filter gives the facet the light of its own normals.
Vec3 shading_normal(const Receiver& receiver, const Vec3& point) {
    constexpr double most_change = 1.5;
    const Plane& plane = receiver.plane;
    const Vec3 within = receiver.bend->normal_at(plane, geometry::nearest_point(receiver.ring, plane, point));
    if (!(dot(within, plane.normal) > 0)) return plane.normal;
    const Vec3 change = receiver.bend->normal_at(plane, point) - within;
    const double size = length(change);
    return (size > 0 && std::isfinite(size) ? within + change * std::min(1.0, most_change / size) : within) /
           length(within);
}

}  // namespace

double gap_height(std::uint32_t lumel) {
    return std::max(2.0, lumel / 2.0 - 2 * lift);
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
            if (is_solid(space.leaf_at(points[i], common))) buried[lumel].buried |= 1U << i;
        }
    });
    return buried;
}

void find_usable_points(const Receiver& receiver, const Scenery& scenery, PointSets& sets) {
    const LumelGrid& grid = receiver.grid;
    // Nobody can see into a gap that is lower than `wedged`.
    const double height = gap_height(grid.lumel), wedged = std::max(2.0, grid.lumel / 8.0);
    const Vec3 middle = geometry::centre(receiver.ring), rise = receiver.plane.normal * (height - lift);
    const Rays rays(scenery, receiver.extent().grown(height));
    struct Candidate {
        std::uint32_t lumel;
        std::uint8_t bit;
        std::optional<Vec3> rim;
    };
    std::vector<Ray> upwards;
    std::vector<Candidate> candidates;
    upwards.reserve(places.size() * sets.size());
    candidates.reserve(upwards.capacity());
    Lattice(receiver).each([&](std::uint32_t lumel, Cell /*cell*/, const Points& points) {
        for (std::size_t i = 0; i < points.size(); ++i) {
            if ((sets[lumel].buried >> i & 1) != 0) continue;
            const std::optional<Vec3> rim = rim_near(receiver, middle, points[i]);
            if (rim && rays.are_parted(points[i], *rim)) continue;
            upwards.push_back({points[i], height});
            candidates.push_back({lumel, static_cast<std::uint8_t>(1U << i), rim});
        }
    });
    rays.cast(receiver.plane.normal, upwards);

    std::vector<std::uint8_t> in_gap(sets.size()), is_in_view(sets.size());
    for (std::size_t i = 0; i < upwards.size(); ++i) {
        const auto& [lumel, bit, rim] = candidates[i];
        if (upwards[i].met != nullptr) {
            if (upwards[i].length >= wedged) in_gap[lumel] |= bit;
        } else if (!rim || !rays.are_parted(upwards[i].from + rise, *rim + rise)) {
            // That ray finds a wall that hovers.
            sets[lumel].usable |= bit;
            if (!rim) is_in_view[lumel] = 1;
        }
    }
    for (std::uint32_t lumel = 0; lumel < sets.size(); ++lumel) {
        if (in_gap[lumel] == 0) continue;
        bool shows_in_the_open = false;
        each_lumel_around(grid, lumel, [&](std::uint32_t i) {
            shows_in_the_open = shows_in_the_open || is_in_view[i] != 0;
        });
        if (shows_in_the_open) continue;
        sets[lumel].is_in_gap = sets[lumel].usable == 0;
        sets[lumel].usable |= in_gap[lumel];
    }
}

Probes::Probes(const Receiver& receiver, SurfaceId id, const PointSets& sets)
    : grid(receiver.grid), items_(sets.size()) {
    bool any = false;
    Lattice(receiver).each([&](std::uint32_t lumel, Cell cell, const Points& points) {
        Probe& probe = items_[lumel];
        const unsigned usable = sets[lumel].usable;
        for (std::size_t i = 0, last = places.size(); i < places.size(); ++i)
            probe.points[(usable >> i & 1) != 0 ? probe.count++ : --last] = points[i];
        // The world is far less than this many lumels wide.
        constexpr int bits = 28;
        const std::uint64_t a = cell[0] + (1 << (bits - 1)), b = cell[1] + (1 << (bits - 1));
        probe.name = (a << bits | b) << places.size() | usable;
        probe.turn = a + 2 * b;
        probe.normal = receiver.bend != nullptr ? shading_normal(receiver, geometry::centre(points))
                                                : receiver.plane.normal;
        any = any || !probe.empty();
    });
    // A face in a recess that is smaller than a lumel still needs light. No other name ends in an empty set.
    if (!any) {
        const Vec3 middle = geometry::centre(receiver.ring) + receiver.plane.normal * lift;
        Probe& probe = items_[lumel_at(grid, middle)];
        probe = {{middle, middle, middle, middle},
                 1,
                 0,
                 std::uint64_t{index_of(id)} << places.size(),
                 probe.normal};
    }
    plan_fills(sets);
}

Probes::Fill Probes::fill_for(std::uint32_t lumel, const std::vector<std::uint8_t>& known,
                              bool diagonally) const {
    constexpr std::array<Cell, 4> straight{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    constexpr std::array<Cell, 4> diagonal{{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
    Fill fill{lumel};
    for (const auto& [across, along] : diagonally ? diagonal : straight) {
        const std::uint32_t s = lumel % grid.width + across, t = lumel / grid.width + along;
        if (s < grid.width && t < grid.height && known[t * grid.width + s] != 0)
            fill.sources[fill.count++] = t * grid.width + s;
    }
    return fill;
}

// The first ring around the open lumels shows beside those, so it takes nothing from a gap.
void Probes::plan_fills(const PointSets& sets) {
    std::vector<std::uint8_t> known(size());
    std::vector<std::uint32_t> missing;
    for (std::uint32_t i = 0; i < size(); ++i) {
        known[i] = !items_[i].empty() && !sets[i].is_in_gap ? 1 : 0;
        if (items_[i].empty()) missing.push_back(i);
    }
    fills_.reserve(missing.size());
    for (bool is_first = true; !missing.empty(); is_first = false) {
        const std::size_t done = fills_.size();
        std::erase_if(missing, [&](std::uint32_t lumel) {
            Fill fill = fill_for(lumel, known, false);
            if (fill.count == 0) fill = fill_for(lumel, known, true);
            if (fill.count > 0) fills_.push_back(fill);
            return fill.count > 0;
        });
        for (const Fill& fill : std::span(fills_).subspan(done)) known[fill.lumel] = 1;
        for (std::uint32_t i = 0; is_first && i < size(); ++i) known[i] |= items_[i].empty() ? 0 : 1;
    }
}

}  // namespace difbuild::compile::baking
