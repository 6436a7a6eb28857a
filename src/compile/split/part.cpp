#include "compile/split/part.h"

#include "compile/light/unpacking.h"
#include "compile/split/branches.h"
#include "compile/split/brushes.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;

Seams set_back(Seams seams, double scale) {
    for (Plane& seam : seams) seam.d += zone_setback * scale;
    return seams;
}

class BlockCutter {
public:
    BlockCutter(const Whole& whole, const Seams& seams)
        : whole_(whole),
          from_(whole.level.world),
          seams_(seams),
          set_back_(set_back(seams, whole.level.entities.header.geometry_scale)),
          brushes_(cut_brushes(from_.solids, seams, from_.surfaces.tree.separators)),
          branches_(cut_tree(from_.surfaces.tree, whole.box, seams_, set_back_, brushes_.solids)) {}

    Block cut(const std::vector<Fragment>& fragments) {
        for (const Fragment& fragment : fragments) add_fragment(fragment);
        spare_brush_ = brushes_.solids.brushes.add({{brushes_.solids.sides.size(), 0}, Role::portal});
        add_leaves();
        add_zones();
        if (brushes_.solids.brushes[spare_brush_].sides.count == 0) brushes_.solids.brushes.items.pop_back();

        Texturing texturing{from_.texturing.mappings};
        for (const SideId side : brushes_.in_whole.items)
            texturing.of_side.add(from_.texturing.of_side[side]);
        Sheets sheets = repacked(surfaces_, lightmaps(), from_.sheets);
        return {std::move(brushes_.solids), std::move(texturing), std::move(surfaces_), std::move(sheets)};
    }

    // A marker on the largest of the mirror's surfaces that the part has, if it has one.
    std::optional<MirrorMarker> marker_of(const Mirror& mirror, const Block& block) const {
        std::optional<MirrorMarker> marker;
        double largest = 0;
        for (const SurfaceId original : mirror.surfaces) {
            for (const SurfaceId id : made_from(original)) {
                const Winding ring = block.surfaces.corners(id);
                if (geometry::area(ring) <= largest) continue;
                largest = geometry::area(ring);
                marker = {{geometry::centre(ring)}, mirror.alpha};
            }
        }
        return marker;
    }

private:
    IdRange<SurfaceId> made_from(SurfaceId original) const {
        const auto [first, last] = std::equal_range(originals_.begin(), originals_.end(), original);
        return {static_cast<std::uint32_t>(first - originals_.begin()),
                static_cast<std::uint32_t>(last - first)};
    }

    void add_fragment(const Fragment& fragment) {
        const Surface& original = from_.surfaces.items[fragment.whole];
        const std::optional<SideId> side = brushes_.in_part[original.side];
        // Only a corner that welding moved can be in a part that its brush does not reach.
        if (!side) return;
        std::vector<Stop> ring;
        ring.reserve(fragment.ring.size());
        for (const auto& [position, is_corner] : fragment.ring)
            ring.push_back({surfaces_.points.add(position), is_corner});
        add_surface({*side, {}, 0, add_zones_of(fragment), original.flags}, ring, surfaces_);
        originals_.resize(surfaces_.items.size(), fragment.whole);
    }

    Slice add_zones_of(const Fragment& fragment) {
        const auto original = from_.surfaces.items[fragment.whole].zones.of(from_.surfaces.zones);
        if (original.empty()) return {};
        std::vector<ZoneId> zones;
        for (const ZoneId zone : original) {
            if (const auto own = branches_.zones.find(zone); own != branches_.zones.end())
                zones.push_back(own->second);
        }
        const bool by_seam = std::ranges::any_of(fragment.ring, [&](const Fragment::Point& point) {
            return std::ranges::any_of(
                set_back_, [&](const Plane& plane) { return plane.distance(point.position) > -on_plane; });
        });
        // Last, because a mirror belongs to its first zone.
        if ((by_seam || zones.empty()) && std::ranges::count(zones, ZoneId{0}) == 0)
            zones.push_back(ZoneId{0});
        return append_slice(surfaces_.zones, zones);
    }

    // Portals and null surfaces get their plane from a side. These are on a brush that has no hull.
    SideId side_on(const Plane& plane, Ring ring) {
        Solids& solids = brushes_.solids;
        ++solids.brushes[spare_brush_].sides.count;
        brushes_.in_whole.add({});
        return solids.sides.add({add_plane(solids, plane), spare_brush_, append_slice(solids.corners, ring)});
    }

    // A null surface closes the solid at each seam. No hull lists it, so nothing can catch on it.
    void add_leaves() {
        surfaces_.tree = std::move(branches_.tree);
        auto section = branches_.sections.begin();
        for (const std::uint32_t original : branches_.solid_leaves) {
            std::vector<SurfaceId> listed;
            for (const SurfaceId surface :
                 from_.surfaces.solid_leaves[original].of(from_.surfaces.leaf_surfaces)) {
                for (const SurfaceId id : made_from(surface)) listed.push_back(id);
            }
            const std::uint32_t first = surfaces_.items.size();
            for (; section != branches_.sections.end() && section->leaf == surfaces_.solid_leaves.size();
                 ++section) {
                std::vector<Stop> ring;
                for (const Vec3& corner : section->ring) ring.push_back({surfaces_.points.add(corner)});
                add_surface({side_on(seams_[section->seam], section->ring)}, ring, surfaces_);
            }
            for (std::uint32_t i = first; i < surfaces_.items.size(); ++i) listed.push_back(SurfaceId{i});
            surfaces_.solid_leaves.push_back(append_slice(surfaces_.leaf_surfaces, listed));
        }
    }

    // A room that a seam cuts is a zone in both parts, and each has a portal to zone 0, which holds the
    // other.
    void add_zones() {
        const auto add_portal = [&](const Plane& plane, ZoneId front, ZoneId back, Ring outline) {
            if (outline.empty() || geometry::width(outline) < on_plane) return;
            surfaces_.portals.push_back(
                {side_on(plane, outline), front, back, {outline.begin(), outline.end()}});
        };
        surfaces_.outside_lit.items.resize(branches_.zones.size());
        for (const auto& [original, own] : branches_.zones)
            surfaces_.outside_lit[own] = from_.surfaces.outside_lit[original];
        for (const Portal& portal : from_.surfaces.portals) {
            if (!branches_.zones.contains(portal.front) || !branches_.zones.contains(portal.back)) continue;
            Winding outline(portal.outline);
            for (const Plane& plane : set_back_) {
                if (!outline.empty()) outline.clip(plane, on_plane);
            }
            add_portal(from_.solids.plane(portal.side), branches_.zones.at(portal.front),
                       branches_.zones.at(portal.back), outline);
        }
        for (const auto& [where, box] : branches_.openings) {
            const Plane& plane = set_back_[where.second];
            add_portal(plane, ZoneId{0}, where.first, Winding::on(plane, box));
        }
    }

    Table<SurfaceId, Lightmap> lightmaps() const {
        Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(surfaces_.items.size())};
        for (const SurfaceId id : surfaces_.items.ids()) {
            const Surface& surface = surfaces_.items[id];
            if (!surface.is(Surface::drawn)) continue;
            const SurfaceId original = originals_[index_of(id)];
            const LumelGrid grid =
                LumelGrid::over(surfaces_.corners(id), brushes_.solids.plane(surface.side).normal,
                                from_.sheets.placements[original].lumel);
            lightmaps[id] = cropped(whole_.lightmaps[original], grid);
        }
        return lightmaps;
    }

    const Whole& whole_;
    const Block& from_;
    const Seams& seams_;
    Seams set_back_;
    CutBrushes brushes_;
    Branches branches_;
    Surfaces surfaces_;
    std::vector<SurfaceId> originals_;  // Of each surface but those on the seams; they rise.
    BrushId spare_brush_{};
};

// An interior without collision brushes collides with its own. So where the map has some, but none in this
// part, the part gets one inside its first brush.
Solids cut_collision(const Solids& whole, const Seams& seams, const Solids& world) {
    Solids solids = cut_brushes(whole, seams).solids;
    if (whole.brushes.size() > 0 && solids.brushes.size() == 0 && world.brushes.size() > 0)
        add_speck(solids, geometry::centre(world.corners_of(BrushId{0})));
    return solids;
}

}  // namespace

Whole::Whole(const CompiledLevel& compiled, Target target)
    : level(compiled),
      box(compiled.world.solids.corners.empty() ? Box{{}, {}} : Box::around(compiled.world.solids.corners)),
      lightmaps(unpacked(compiled.world.sheets)),
      mirrors(find_mirrors(compiled, target)) {}

CompiledLevel cut_part(const Whole& whole, const Seams& seams, const std::vector<Fragment>& fragments) {
    const CompiledLevel& level = whole.level;
    BlockCutter cutter(whole, seams);
    CompiledLevel part{cutter.cut(fragments), {}, {}, {level.entities.header}, level.textures, level.sizes};
    part.is_generated = level.is_generated;
    const Collision& collision = level.collision;
    part.collision = {collision.replaces_hulls ? cut_collision(collision.everyone, seams, part.world.solids)
                                               : cut_brushes(collision.everyone, seams).solids,
                      cut_collision(collision.vehicles, seams, part.world.solids), collision.replaces_hulls};
    for (const Mirror& mirror : whole.mirrors) {
        if (const auto marker = cutter.marker_of(mirror, part.world))
            part.entities.mirrors.push_back(*marker);
    }
    return part;
}

}  // namespace difbuild::compile
