#include "compile/link/collision.h"

#include "compile/light/packing.h"
#include "formats/dif/limits.h"
#include "formats/dif/queries.h"

namespace difbuild::compile {
namespace {

// Hulls whose faces are all null surfaces, numbered with `bits`.
void add_invisible_hulls(const Solids& solids, double scale, const HullWriter::PointIndex& point,
                         const HullWriter::PlaneIndex& plane, dif::SurfaceRef bits, auto& block,
                         const std::function<void(BrushId)>& refuse) {
    HullWriter writer(solids, scale, point, plane, block.collision);
    for (const BrushId brush : solids.brushes.ids()) {
        std::vector<HullPolygon> polygons;
        for (const SideId side : solids.sides_of(brush)) {
            const Ring ring = solids.ring(side);
            // A fan of several, if the face has more corners than one may.
            for (std::size_t first = 1; first + 1 < ring.size(); first += dif::max_surface_points - 2) {
                const std::uint32_t start = size_of(block.windings);
                block.windings.push_back(point(ring[0]));
                for (const Vec3& corner : ring.subspan(
                         first, std::min<std::size_t>(ring.size() - first, dif::max_surface_points - 1)))
                    block.windings.push_back(point(corner));
                const std::uint32_t count = size_of(block.windings) - start;
                polygons.push_back(
                    {bits | size_of(block.null_surfaces), plane(solids.sides[side].plane), {start, count}});
                block.null_surfaces.push_back({{start, count}, polygons.back().plane});
            }
        }
        if (!writer.add(brush, polygons, block.windings)) refuse(brush);
    }
}

}  // namespace

void add_brush_hulls(const Block& block, const Table<SurfaceId, dif::SurfaceRef>& stored,
                     const Table<PointId, std::uint32_t>& points, Tables& tables, PlaneRefs& planes,
                     dif::HullSet& hulls, Recall<HullShell>* known,
                     const std::function<void(BrushId)>& refuse) {
    const Solids& solids = block.solids;
    const Surfaces& surfaces = block.surfaces;
    HullWriter writer(
        solids, tables.scale(), [&](const Vec3& point) { return tables.point(point); }, std::ref(planes),
        hulls, known);
    hulls.hulls.reserve(solids.brushes.size());
    for (auto* list : {&hulls.points, &hulls.emit_offsets, &hulls.poly_points})
        list->reserve(solids.corners.size() / 2);
    std::vector<HullPolygon> polygons;
    std::vector<std::uint32_t> corners;
    std::uint32_t next = 0;
    for (const BrushId brush : solids.brushes.ids()) {
        if (solids.brushes[brush].role == Role::portal) continue;
        polygons.clear();
        corners.clear();
        for (; next < surfaces.items.size() && solids.sides[surfaces.items.items[next].side].brush == brush;
             ++next) {
            const SurfaceId id{next};
            const Surface& surface = surfaces.items[id];
            const std::uint32_t first = size_of(corners);
            for (std::uint32_t mask = surface.corner_mask; mask != 0; mask &= mask - 1)
                corners.push_back(points[surfaces.rings[surface.points.start + std::countr_zero(mask)]]);
            polygons.push_back(
                {stored[id], planes(solids.sides[surface.side].plane), {first, size_of(corners) - first}});
        }
        if (!writer.add(brush, polygons, corners)) refuse(brush);
    }
}

void add_collision_hulls(const Solids& solids, Tables& tables, dif::Interior& interior,
                         const std::function<void(BrushId)>& refuse) {
    const Tree no_tree;
    PlaneRefs planes(tables, solids, no_tree);
    add_invisible_hulls(
        solids, tables.scale(), [&](const Vec3& point) { return tables.point(point); }, std::ref(planes),
        dif::null_surface_bit, interior, refuse);
}

dif::VehicleCollision vehicle_collision(const Solids& solids, double scale,
                                        const std::function<void(BrushId)>& refuse) {
    dif::VehicleCollision block;
    Interner<dif::Vec> points;
    Interner<dif::Plane> planes;
    const auto point = [&](const Vec3& position) {
        const dif::Vec stored = to_world(position, scale);
        return points.intern(block.points, stored);
    };
    const auto plane = [&](PlaneId id) {
        const dif::Plane stored = to_world(solids.planes[id], scale, solids.corners[0]);
        return static_cast<dif::PlaneRef>(planes.intern(block.planes, stored));
    };
    add_invisible_hulls(solids, scale, point, plane, dif::vehicle_surface_bits, block, refuse);
    return block;
}

void make_null_surfaces_real(dif::Interior& interior) {
    if (interior.null_surfaces.empty()) return;
    const std::uint32_t first = size_of(interior.surfaces), texgen = size_of(interior.texgens);
    interior.texgens.push_back({{1, 0, 0, 0}, {0, 1, 0, 0}});
    for (const dif::NullSurface& null : interior.null_surfaces) {
        const auto [start, count] = null.winding;
        const std::vector<std::uint32_t> ring(&interior.windings[start], &interior.windings[start] + count);
        for (std::uint32_t i = 0; i < count; ++i)
            interior.windings[start + dif::strip_position(i, count)] = ring[i];
        interior.surfaces.push_back({null.winding, null.plane, 0, texgen, ~0U >> (32 - count), null.flags});
    }

    // Each needs a lightmap of its own. With the largest exponents, every point falls on its middle.
    constexpr std::uint16_t largest_exponents = 31 << 6 | 31;
    std::vector<dif::Rectangle> rectangles(interior.null_surfaces.size(), {0, 0, 2, 2});
    dif::Lighting& lighting = interior.lighting;
    for (const PackedSheet& sheet : pack(rectangles, 32)) {
        for (const std::uint32_t i : sheet.rectangles) {
            dif::Surface& surface = interior.surfaces[first + i];
            const dif::Plane plane = dif::plane_of(interior, surface.plane);
            const int dropped = geometry::major_axis({plane[0], plane[1], plane[2]});
            surface.lightmap_word = static_cast<std::uint16_t>((dropped == 0   ? 3
                                                                : dropped == 1 ? 1
                                                                               : 0)
                                                                   << 13 |
                                                               largest_exponents);
            surface.rectangle = rectangles[i];
            surface.lightmap_offset_s =
                static_cast<float>(rectangles[i].x + 1) / static_cast<float>(sheet.size.width);
            surface.lightmap_offset_t =
                static_cast<float>(rectangles[i].y + 1) / static_cast<float>(sheet.size.height);
            surface.normal_sheet = size_of(lighting.sheets);
            if (lighting.has_alarm) surface.alarm_sheet = surface.normal_sheet;
        }
        const auto [width, height] = sheet.size;
        lighting.sheets.push_back(
            {image::write_png({width, height, 3, std::vector<std::uint8_t>(3 * width * height)})});
    }

    interior.null_surfaces.clear();
    for (auto* references : {&interior.collision.surfaces, &interior.leaf_surfaces}) {
        for (dif::SurfaceRef& reference : *references) {
            if ((reference & dif::null_surface_bit) != 0)
                reference = first + (reference & ~dif::null_surface_bit);
        }
    }
}

}  // namespace difbuild::compile
