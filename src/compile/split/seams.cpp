#include "compile/split/seams.h"

#include <tuple>

namespace difbuild::compile {
namespace {

// As shares of a limit. Parts are planned to be this full, and may grow to the second for the sake of a
// better seam. What is left covers the faces that seams cut in two, and the error of the estimate.
constexpr double planned_fullness = 0.8;
constexpr double allowed_fullness = 0.9;
// Seams that overfill a part by less than this much more than the best do as well.
constexpr double fullness_step = 0.02;
// A seam through a room costs a portal on either side, and is worth going round many faces.
constexpr double indoor_cost = 50;

// Something that counts towards the limit.
struct Load {
    Box box;  // In world units.
    double weight = 0;
    double cost = 0;  // Of cutting it.
};

double fullness(const dif::Usage& usage) {
    return static_cast<double>(usage.count) / static_cast<double>(usage.limit);
}

// What a count grows with.
enum class Measure : std::uint8_t { faces, vertices, lumels, light_slots, portals };

Measure measure_of(std::string_view key) {
    if (key == "vertices") return Measure::vertices;
    if (key == "sheets") return Measure::lumels;
    if (key == "light-slots" || key == "state-surfaces") return Measure::light_slots;
    return key == "zones" || key.ends_with("portals") ? Measure::portals : Measure::faces;
}

double weight_of(const Surface& surface, const Placement& placement, Measure measure) {
    const dif::Rectangle& rectangle = placement.rectangle;
    switch (measure) {
        case Measure::faces: return 1;
        case Measure::vertices: return surface.points.count * surface.zones.count;
        case Measure::lumels:
            return (rectangle.width + 2 * lightmap_border) * (rectangle.height + 2 * lightmap_border);
        case Measure::light_slots: return placement.slots.count;
        default: return 0;
    }
}

std::vector<Load> loads_of(std::span<const CompiledLevel> levels, Measure measure) {
    // So that nothing weighs nothing.
    constexpr double trace = 1e-4;
    std::vector<Load> loads;
    for (const CompiledLevel& level : levels) {
        const double scale = level.entities.header.geometry_scale;
        const auto add = [&](const Box& box, double weight, double cost) {
            loads.push_back({{box.min / scale, box.max / scale}, weight + trace, cost});
        };
        const Surfaces& surfaces = level.world.surfaces;
        for (const SurfaceId id : surfaces.items.ids()) {
            const auto zones = surfaces.items[id].zones.of(surfaces.zones);
            const bool indoors = std::ranges::any_of(zones, [](ZoneId zone) { return zone != ZoneId{0}; });
            add(Box::around(surfaces.corners(id)),
                weight_of(surfaces.items[id], level.world.sheets.placements[id], measure),
                indoors ? indoor_cost : 1);
        }
        for (const Portal& portal : surfaces.portals)
            add(Box::around(portal.outline), measure == Measure::portals ? 1 : 0, indoor_cost);
        for (const Solids* solids :
             {&level.world.solids, &level.collision.everyone, &level.collision.vehicles}) {
            for (const BrushId brush : solids->brushes.ids()) {
                if (solids->brushes[brush].role == Role::portal) continue;
                // A collision brush has no surfaces yet to stand for its faces.
                const double weight = solids == &level.world.solids ? 1 : solids->brushes[brush].sides.count;
                add(Box::around(solids->corners_of(brush)), measure == Measure::faces ? weight : 0, 1);
            }
        }
    }
    return loads;
}

double total_weight(const std::vector<Load>& loads) {
    double sum = 0;
    for (const Load& load : loads) sum += load.weight;
    return sum;
}

// The number with the fewest binary digits near the middle, which single precision holds exactly.
double round_number_between(double low, double high) {
    const double step = std::ldexp(1.0, std::ilogb((high - low) / 4));
    return std::round((low + high) / 2 / step) * step;
}

struct Choice {
    int axis = 0;
    double at = 0;
    // Less is better: steps by which a half is too full, nearness to corners, the cost of what is cut, and
    // the distance from an even share.
    std::tuple<double, int, double, double> rating;
};

// Tries every gap between the loads' sides, for a seam with room for `below` parts below it and `above`
// above.
void rate_seams(const std::vector<Load>& loads, int axis, double below, double above,
                std::optional<Choice>& best) {
    struct Step {
        double at = 0;
        double weight = 0;
        double cost = 0;
    };
    std::vector<Step> steps;
    steps.reserve(3 * loads.size());
    for (const auto& [box, weight, cost] : loads) {
        steps.push_back({box.centre()[axis], weight, 0});
        if (box.min[axis] == box.max[axis]) continue;
        steps.push_back({box.min[axis], 0, cost});
        steps.push_back({box.max[axis], 0, -cost});
    }
    std::ranges::stable_sort(steps, {}, &Step::at);

    const double total = total_weight(loads), even = total * below / (below + above);
    const auto is_load = [](const Step& step) { return step.weight > 0; };
    const auto last_load = std::find_if(steps.rbegin(), steps.rend(), is_load).base() - 1;
    double weight = 0, cost = 0;
    for (auto step = steps.begin(); step != last_load; ++step) {
        weight += step->weight;
        cost += step->cost;
        const double gap = step[1].at - step->at;
        if (weight == 0 || gap < 1e-6) continue;
        // However much room there is, no half gets less than half of its share.
        const double excess =
            std::max({0.0, weight / below - allowed_fullness, (total - weight) / above - allowed_fullness,
                      even / 2 - weight, (total - even) / 2 - (total - weight)});
        const int nearness = gap > 3 * zone_setback ? 0 : gap > zone_setback / 8 ? 1 : 2;
        const std::tuple rating(std::ceil(excess / fullness_step), nearness, cost, std::abs(weight - even));
        if (!best || rating < best->rating) best = {axis, round_number_between(step->at, step[1].at), rating};
    }
}

// The loads' weights are shares of the limit.
Region divide(std::vector<Load> loads, int parts) {
    if (parts < 2 || loads.size() < 2) return {};
    const std::array<int, 2> shares{parts / 2, parts - parts / 2};
    Box centres;
    for (const Load& load : loads) centres.add(load.box.centre());
    const Vec3 size = centres.size();
    std::optional<Choice> best;
    for (int axis = 0; axis < 3; ++axis) {
        // Thin slices would have long seams.
        if (2 * size[axis] >= size[geometry::major_axis(size)])
            rate_seams(loads, axis, shares[0], shares[1], best);
    }
    if (!best) return {};

    Region region{best->axis, best->at};
    std::array<std::vector<Load>, 2> halves;
    for (const Load& load : loads) {
        const double low = load.box.min[region.axis], high = load.box.max[region.axis];
        if (high <= region.at || low >= region.at) {
            halves[high <= region.at ? 0 : 1].push_back(load);
            continue;
        }
        Load &lower = halves[0].emplace_back(load), &upper = halves[1].emplace_back(load);
        lower.box.max[region.axis] = upper.box.min[region.axis] = region.at;
        lower.weight *= (region.at - low) / (high - low);
        upper.weight -= lower.weight;
    }
    loads = std::vector<Load>();
    for (std::size_t half = 0; half < 2; ++half)
        region.halves.push_back(divide(std::move(halves[half]), shares[half]));
    return region;
}

}  // namespace

Region choose_seams(std::span<const CompiledLevel> levels, std::span<const dif::Usage> exceeded) {
    const dif::Usage& worst = *std::ranges::max_element(exceeded, {}, fullness);
    std::vector<Load> loads = loads_of(levels, measure_of(worst.key));
    const double unit = fullness(worst) / total_weight(loads);
    for (Load& load : loads) load.weight *= unit;
    return divide(std::move(loads), static_cast<int>(std::ceil(fullness(worst) / planned_fullness)));
}

}  // namespace difbuild::compile
