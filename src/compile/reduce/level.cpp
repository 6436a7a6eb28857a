#include "compile/reduce/level.h"

#include <map>

#include "compile/parse/brushes.h"
#include "compile/surfaces/lumel_grid.h"
#include "geometry/merge.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {
namespace {

map::Brush brush_of(const Lump& lump) {
    map::Brush brush;
    for (const Facet& facet : lump.facets) {
        const Vec3& normal = facet.plane.normal;
        const Vec3 corner = facet.ring[0] - normal * facet.plane.distance(facet.ring[0]);
        const Vec3 u = perpendicular(normal) * 64, v = cross(normal, u);
        brush.faces.push_back({{corner + u, corner, corner + v}});
    }
    return brush;
}

// For two polygons of one plane.
bool overlap(Ring a, Ring b, const Vec3& normal) {
    const auto has_parting_edge = [&](Ring one, Ring other) {
        for (std::size_t i = 0; i < one.size(); ++i) {
            const Plane edge = geometry::edge_plane(one, i, normal);
            if ((static_cast<int>(classify(other, edge, geometry::tolerance::point_weld)) &
                 static_cast<int>(geometry::Lies::back)) == 0)
                return true;
        }
        return false;
    };
    return !has_parting_edge(a, b) && !has_parting_edge(b, a);
}

// A face that other lumps stand on needs no cutting, since the depth buffer hides as much. So its pieces are
// made one again, unless that would lie on another face and flicker.
Pieces rejoined(const Solids& solids, const Pieces& pieces) {
    Table<SideId, std::vector<Winding>> rings{std::vector<std::vector<Winding>>(solids.sides.size())};
    std::map<PlaneId, std::vector<SideId>> on_plane;
    for (const Piece& piece : pieces.items) {
        if (rings[piece.side].empty()) on_plane[solids.sides[piece.side].plane].push_back(piece.side);
        rings[piece.side].emplace_back(pieces.ring(piece));
    }
    Pieces result;
    for (const SideId side : rings.ids()) {
        if (rings[side].size() > 1) {
            std::vector<Vec3> points;
            for (const Winding& ring : rings[side]) append_slice(points, ring);
            const Vec3& normal = solids.plane(side).normal;
            const Winding whole = geometry::convex_hull(std::move(points), normal);
            const auto is_in_way = [&](SideId other) {
                return other != side && std::ranges::any_of(rings[other], [&](Ring ring) {
                           return overlap(whole, ring, normal);
                       });
            };
            if (!whole.empty() && std::ranges::none_of(on_plane[solids.sides[side].plane], is_in_way))
                rings[side] = {whole};
        }
        for (const Winding& ring : rings[side])
            result.items.push_back({side, append_slice(result.corners, ring)});
    }
    return result;
}

// A texture that would be seen nearly edge on is mirrored onto the new face.
Vec3 mirror_between(const Vec3& old_normal, const Vec3& normal) {
    return std::abs(dot(old_normal, normal)) > 0.7 ? Vec3{} : normalized(old_normal - normal);
}

}  // namespace

std::vector<Facet> facets_of(const Solids& solids, const Surfaces& surfaces) {
    std::vector<Facet> facets;
    for (const SurfaceId id : surfaces.items.ids()) {
        const Surface& surface = surfaces.items[id];
        if (!surface.is(Surface::drawn)) continue;
        const Winding ring = surfaces.corners(id);
        facets.push_back({{ring.begin(), ring.end()}, solids.plane(surface.side), index_of(surface.side)});
    }
    return facets;
}

std::vector<Lump> lumps_of(const Solids& solids, const Surfaces& surfaces) {
    Table<SideId, std::uint8_t> is_drawn{std::vector<std::uint8_t>(solids.sides.size())};
    for (const Surface& surface : surfaces.items.items)
        is_drawn[surface.side] |= surface.is(Surface::drawn) ? 1 : 0;
    std::vector<Lump> lumps;
    for (const BrushId brush : solids.brushes.ids()) {
        std::vector<SideId> drawn;
        for (const SideId side : solids.sides_of(brush)) {
            if (is_drawn[side] != 0) drawn.push_back(side);
        }
        if (drawn.empty()) continue;
        std::vector<Facet> facets;
        for (const SideId side : solids.sides_of(brush)) {
            const Plane& plane = solids.plane(side);
            const SideId model = std::ranges::max(
                drawn, {}, [&](SideId one) { return dot(solids.plane(one).normal, plane.normal); });
            facets.push_back({{solids.ring(side).begin(), solids.ring(side).end()}, plane, index_of(model)});
        }
        lumps.push_back(Lump::of(std::move(facets)));
    }
    return lumps;
}

Reduced level_of(std::span<const Lump> lumps, const Solids& original, const Shading& shading) {
    std::vector<map::Brush> brushes(lumps.size());
    std::vector<Draft> drafts(lumps.size());
    for (std::uint32_t i = 0; i < lumps.size(); ++i) {
        brushes[i] = brush_of(lumps[i]);
        drafts[i] = {.brush = &brushes[i], .entity = i};
    }
    Diagnostics unheard;  // They would be about brushes that nobody drew.
    Shaped shaped = shape(drafts, false, unheard);

    Reduced level{std::move(shaped.solids)};
    for (const BrushId brush : level.solids.brushes.ids()) {
        const Draft& draft = *shaped.drafts[brush];
        const std::vector<Facet>& facets = lumps[draft.entity].facets;
        const auto area = [](const Facet& facet) { return geometry::area(facet.ring); };
        const BrushId like = original.sides[SideId{std::ranges::max_element(facets, {}, area)->face}].brush;
        level.likeness.brushes.add(like);
        // A face that is too large for one lightmap would be cut into several surfaces.
        Shading::OfBrush own = shading.brushes[like];
        const Vec3 size = lumps[draft.entity].box.size();
        while (std::max({size.x, size.y, size.z}) >= (max_lightmap_side - 6.0) * own.lumel) own.lumel *= 2;
        level.shading.brushes.add(own);
        for (const SideId side : level.solids.sides_of(brush)) {
            const SideId model{facets[shaped.faces[side] - draft.brush->faces.data()].face};
            level.likeness.sides.add(
                {model, mirror_between(original.plane(model).normal, level.solids.plane(side).normal)});
            level.shading.drawn.add(1);
        }
    }
    Bsp bsp = build_bsp(level.solids, {}, unheard);
    bsp.pieces = rejoined(level.solids, bsp.pieces);
    level.surfaces = build_surfaces(level.solids, bsp, level.shading);
    return level;
}

}  // namespace difbuild::compile::reduce
