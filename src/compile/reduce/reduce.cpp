#include "compile/reduce/reduce.h"

#include <utility>

#include "compile/reduce/level.h"
#include "compile/reduce/simplify.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

using reduce::Facet;
using reduce::Lump;

constexpr std::size_t least_budget = 6;

// Of a chain. Each level has this many times fewer surfaces than the one before.
constexpr std::size_t chain_step = 3;
// From nearer than this, a player could see that rooms are missing.
constexpr double most_pixels = 400;
constexpr double least_pixels = 4;
// A level is left out if the next could be drawn at nearly the same size.
constexpr double least_gain = 1.5;

std::size_t count_drawn(const Surfaces& surfaces) {
    return std::ranges::count_if(surfaces.items.items,
                                 [](const Surface& it) { return it.is(Surface::drawn); });
}

double ratio(std::size_t count, std::size_t limit) {
    return static_cast<double>(count) / static_cast<double>(limit);
}

// Takes one level down, step by step.
class Reducer {
public:
    Reducer(const Solids& solids, const Shading& shading, const Surfaces& surfaces)
        : solids_(solids),
          shading_(shading),
          original_(reduce::facets_of(solids, surfaces)),
          now_{reduce::lumps_of(solids, surfaces)} {}

    Reduced down_to(std::size_t budget) {
        if (original_.empty()) return reduce::level_of({}, solids_, shading_);
        const auto fullness = [&](std::span<const Lump> lumps) {
            const Surfaces surfaces = reduce::level_of(lumps, solids_, shading_).surfaces;
            return std::max({ratio(count_drawn(surfaces), budget),
                             ratio(surfaces.tree.nodes.size(), dif::max_nodes),
                             ratio(surfaces.solid_leaves.size(), dif::max_solid_leaves)});
        };
        now_ = reduce::simplify(original_, std::move(now_.lumps), budget, fullness);
        return reduce::level_of(now_.lumps, solids_, shading_);
    }

    // The radius on screen at which the last level is off by one pixel.
    double pixels_per_error() const {
        return length(reduce::bounds_of(original_).size()) / 2 / now_.error_width;
    }

private:
    const Solids& solids_;
    const Shading& shading_;
    std::vector<Facet> original_;
    reduce::Simplified now_;
};

Plane reflected(const Plane& axis, const Vec3& mirror) {
    return {axis.normal - mirror * (2 * dot(axis.normal, mirror)), axis.d};
}

}  // namespace

Reduced reduce_level(const Solids& solids, const Shading& shading, const Surfaces& surfaces, double share) {
    const auto budget = static_cast<std::size_t>(share * static_cast<double>(count_drawn(surfaces)));
    return Reducer(solids, shading, surfaces).down_to(std::max(budget, least_budget));
}

std::vector<ChainLink> reduce_to_chain(const Solids& solids, const Shading& shading, const Surfaces& surfaces,
                                       double error) {
    Reducer reducer(solids, shading, surfaces);
    std::vector<ChainLink> chain;
    for (std::size_t budget = count_drawn(surfaces) / chain_step; budget >= least_budget;) {
        Reduced level = reducer.down_to(budget);
        budget = std::min(budget, count_drawn(level.surfaces)) / chain_step;
        const double pixels = std::min(most_pixels, error * reducer.pixels_per_error());
        if (pixels < least_pixels) break;
        // It then takes over where the one that it replaces could not have.
        if (!chain.empty() && chain.back().max_pixels < least_gain * pixels) chain.pop_back();
        chain.push_back({std::move(level), static_cast<std::uint32_t>(pixels)});
    }
    return chain;
}

Texturing carried_over(Texturing texturing, const Likeness& likeness) {
    const Table<SideId, std::uint32_t> original = std::exchange(texturing.of_side, {});
    for (const auto& [side, mirror] : likeness.sides.items) {
        texturing.of_side.add(mirror == Vec3{} ? original[side] : texturing.mappings.size());
        if (mirror == Vec3{}) continue;
        Mapping& mapping = texturing.mappings.emplace_back(Mapping(texturing.mappings[original[side]]));
        mapping.u = reflected(mapping.u, mirror);
        mapping.v = reflected(mapping.v, mirror);
    }
    return texturing;
}

Lights carried_over(Lights lights, const Likeness& likeness) {
    const auto original = std::exchange(lights.glow, {});
    for (const BrushId brush : likeness.brushes.ids()) {
        const auto glow =
            std::ranges::find(original, likeness.brushes[brush], [](const auto& pair) { return pair.first; });
        if (glow != original.end()) lights.glow.emplace_back(brush, glow->second);
    }
    if (const auto treatments = std::exchange(lights.faces.of_side, {}); !treatments.empty()) {
        for (const Likeness::OfSide& like : likeness.sides.items)
            lights.faces.of_side.push_back(treatments[index_of(like.side)]);
    }
    lights.faces.bent.clear();
    lights.controls.clear();  // The finer level has had the note.
    return lights;
}

}  // namespace difbuild::compile
