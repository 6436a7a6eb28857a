#include "compile/reduce/reduce.h"

#include <utility>

#include "compile/parse/brushes.h"
#include "compile/reduce/simplify.h"
#include "formats/dif/limits.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using reduce::Facet;

// An interior's surfaces are the faces of solids, so each facet gets a thin one behind it. In map units.
constexpr double slab_depth = 0.5;

std::size_t count_drawn(const Surfaces& surfaces) {
    return std::ranges::count_if(surfaces.items.items,
                                 [](const Surface& it) { return it.is(Surface::drawn); });
}

std::vector<Facet> facets_of(const Solids& solids, const Surfaces& surfaces) {
    std::vector<Facet> facets;
    for (const SurfaceId id : surfaces.items.ids()) {
        const Surface& surface = surfaces.items[id];
        if (!surface.is(Surface::drawn)) continue;
        const Plane& plane = solids.plane(surface.side);
        std::vector<Vec3> ring =
            reduce::hull_on(plane, surfaces.corners(id), geometry::tolerance::point_weld);
        if (!ring.empty()) facets.push_back({std::move(ring), plane, index_of(surface.side)});
    }
    return facets;
}

// Its first face is the facet, and its second the back.
map::Brush slab_behind(const Facet& facet) {
    map::Brush slab;
    const Vec3& normal = facet.plane.normal;
    const auto add = [&](const Vec3& a, const Vec3& b, const Vec3& c) { slab.faces.push_back({{a, b, c}}); };
    const Vec3 front = facet.ring[0], back = front - normal * slab_depth;
    const Vec3 u = perpendicular(normal), v = cross(normal, u);
    add(front + u, front, front + v);
    add(back + v, back, back + u);
    for (std::size_t i = 0; i < facet.ring.size(); ++i)
        add(facet.ring[(i + 1) % facet.ring.size()], facet.ring[i], facet.ring[i] - normal);
    return slab;
}

Reduced level_of(const std::vector<Facet>& facets, const Solids& original, const Shading& shading) {
    std::vector<map::Brush> slabs(facets.size());
    std::vector<Draft> drafts(facets.size());
    for (std::uint32_t i = 0; i < facets.size(); ++i) {
        slabs[i] = slab_behind(facets[i]);
        drafts[i] = {.brush = &slabs[i], .entity = i, .role = Role::detail};
    }
    Diagnostics unheard;  // They would be about brushes that nobody drew.
    Shaped shaped = shape(drafts, false, unheard);

    Reduced level{std::move(shaped.solids)};
    for (const BrushId brush : level.solids.brushes.ids()) {
        const Draft& draft = *shaped.drafts[brush];
        const SideId model{facets[draft.entity].face};
        level.likeness.brushes.add(original.sides[model].brush);
        level.shading.brushes.add(shading.brushes[original.sides[model].brush]);
        for (const SideId side : level.solids.sides_of(brush)) {
            level.likeness.sides.add(model);
            level.shading.drawn.add(shaped.faces[side] == draft.brush->faces.data());
        }
    }
    Bsp bsp = build_bsp(level.solids, {}, unheard);

    // Each slab's front, whole: where they cross, the depth buffer hides what cutting would, without the
    // extra surfaces. Its back becomes a null surface. Its rim is too thin to matter, and would triple the
    // file.
    bsp.pieces = {};
    for (const SideId side : level.solids.sides.ids()) {
        const map::Face* faces = shaped.drafts[level.solids.sides[side].brush]->brush->faces.data();
        if (shaped.faces[side] == faces || shaped.faces[side] == faces + 1)
            bsp.pieces.items.push_back({side, append_slice(bsp.pieces.corners, level.solids.ring(side))});
    }
    level.surfaces = build_surfaces(level.solids, bsp, level.shading);
    return level;
}

// Over 1 if there must be fewer facets. One that is too large for a lightmap becomes several surfaces, and
// slabs need a larger tree than the brushes did.
double fullness(const Reduced& level, std::size_t budget) {
    const auto share = [](std::size_t count, std::size_t limit) {
        return static_cast<double>(count) / static_cast<double>(limit);
    };
    return std::max({share(count_drawn(level.surfaces), budget),
                     share(level.surfaces.tree.nodes.size(), dif::max_nodes),
                     share(level.surfaces.solid_leaves.size(), dif::max_solid_leaves)});
}

}  // namespace

Reduced reduce_level(const Solids& solids, const Shading& shading, const Surfaces& surfaces, double share) {
    const auto budget = std::max<std::size_t>(
        1, static_cast<std::size_t>(share * static_cast<double>(count_drawn(surfaces))));
    const std::vector<Facet> facets = facets_of(solids, surfaces);
    for (std::size_t allowed = budget;;) {
        const std::vector<Facet> kept = reduce::simplify(facets, allowed);
        Reduced level = level_of(kept, solids, shading);
        const double excess = fullness(level, budget);
        if (excess <= 1 || kept.size() <= 1) return level;
        allowed = std::clamp<std::size_t>(static_cast<std::size_t>(static_cast<double>(kept.size()) / excess),
                                          1, kept.size() - 1);
    }
}

Texturing carried_over(Texturing texturing, const Likeness& likeness) {
    const Table<SideId, std::uint32_t> original = std::exchange(texturing.of_side, {});
    for (const SideId side : likeness.sides.items) texturing.of_side.add(original[side]);
    return texturing;
}

Lights carried_over(Lights lights, const Likeness& likeness) {
    const auto original = std::exchange(lights.glow, {});
    for (const BrushId brush : likeness.brushes.ids()) {
        const auto glow =
            std::ranges::find(original, likeness.brushes[brush], [](const auto& pair) { return pair.first; });
        if (glow != original.end()) lights.glow.emplace_back(brush, glow->second);
    }
    return lights;
}

}  // namespace difbuild::compile
