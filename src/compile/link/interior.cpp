#include "compile/link/interior.h"

#include <fmt/core.h>

#include "compile/link/collision.h"
#include "compile/link/materials.h"
#include "compile/link/mirrors.h"
#include "formats/dif/queries.h"

namespace difbuild::compile {
namespace {

void set_lightmap(const Placement& placement, double scale, dif::Surface& surface) {
    const LumelGrid& grid = placement.grid;
    const auto exponent = [&](std::uint32_t side) {
        return std::ilogb(static_cast<double>(grid.lumel) * side / scale) & 0x3F;
    };
    const int axes = 2 * grid.axis_s + grid.axis_t - (grid.axis_t > grid.axis_s ? 1 : 0);
    const auto [width, height] = placement.sheet_size;
    surface.lightmap_word = static_cast<std::uint16_t>(axes << 13 | exponent(width) << 6 | exponent(height));
    surface.lightmap_offset_s =
        static_cast<float>((static_cast<double>(placement.rectangle.x) - grid.first_s) / width);
    surface.lightmap_offset_t =
        static_cast<float>((static_cast<double>(placement.rectangle.y) - grid.first_t) / height);
    surface.light_slots = placement.slots;
    surface.rectangle = placement.rectangle;
    surface.normal_sheet = placement.normal_sheet;
    surface.alarm_sheet = placement.alarm_sheet;
}

class Assembler {
public:
    Assembler(const CompiledLevel& level, const Block& block, Use use, Target target)
        : level_(level),
          block_(block),
          solids_(block.solids),
          surfaces_(block.surfaces),
          use_(use),
          target_(target),
          scale_(level.entities.header.geometry_scale),
          box_(extent()),
          tables_(interior_, scale_, box_.centre(), 2 * surfaces_.points.size()) {}

    dif::Interior assemble() {
        interior_.min_pixels = level_.entities.header.min_pixels;
        if (dif::is_shader_engine(target_)) number_drawn_points();
        points_.items.reserve(surfaces_.points.size());
        for (const Vec3& point : surfaces_.points.items) points_.add(tables_.point(point));
        add_surfaces();
        add_tree();
        add_zones();
        interior_.lighting = block_.sheets.lighting;
        for (dif::StateData& data : interior_.lighting.state_data)
            data.surface = stored_[SurfaceId{data.surface}];
        if (use_ == Use::first_level || use_ == Use::door) add_hulls();
        set_bounds();
        interior_.bins = bin_hulls(interior_.collision.hulls, interior_.bounds);
        return std::move(interior_);
    }

private:
    bool is_level() const { return use_ == Use::first_level || use_ == Use::coarser_level; }

    // Hidden corners count in every level, so that all levels of a set have about the same box.
    Box extent() const {
        Box box;
        for (const BrushId brush : solids_.brushes.ids()) {
            if (solids_.brushes[brush].role != Role::portal) box.add(Box::around(solids_.corners_of(brush)));
        }
        if (is_level()) {
            box.add(Box::around(level_.collision.everyone.corners));
            box.add(Box::around(level_.collision.vehicles.corners));
        }
        return box.empty() ? Box{{}, {}} : box;
    }

    // They come first, since only 16 bits of their numbers are kept.
    void number_drawn_points() {
        for (const SurfaceId id : surfaces_.items.ids()) {
            if (surfaces_.items[id].zones.count == 0 || !surfaces_.items[id].is(Surface::drawn)) continue;
            for (const PointId point : surfaces_.ring(id)) tables_.point(surfaces_.points[point]);
        }
    }

    std::uint16_t flags_of(const Surface& surface) const {
        return (solids_.role(surface.side) == Role::detail ? dif::surface_detail : 0) |
               (surface.is(Surface::outside_lit) ? dif::surface_outside_visible : 0);
    }

    void add_surfaces() {
        Materials materials(level_, block_.texturing, target_, interior_);
        stored_.items.resize(surfaces_.items.size());
        std::vector<bool> mirrored(surfaces_.items.size());
        const std::vector<Mirror> mirrors =
            is_level() ? find_mirrors(level_, target_) : std::vector<Mirror>{};
        for (const Mirror& mirror : mirrors) {
            for (const SurfaceId id : mirror.surfaces) mirrored[index_of(id)] = true;
        }
        // Engines start a new batch whenever the material or the sheet changes.
        std::vector<std::uint64_t> order;
        for (const SurfaceId id : surfaces_.items.ids()) {
            if (!surfaces_.items[id].is(Surface::drawn)) {
                add_null_surface(id);
            } else if (!mirrored[index_of(id)]) {
                const std::uint64_t material = materials.of(surfaces_.items[id].side).material;
                order.push_back(material << 48 |
                                std::uint64_t{block_.sheets.placements[id].normal_sheet & 0xFFFF} << 32 |
                                index_of(id));
            }
        }
        std::sort(order.begin(), order.end());
        interior_.surfaces.reserve(order.size());
        for (const std::uint64_t key : order)
            add_surface(listed_.emplace_back(static_cast<SurfaceId>(key & 0xFFFFFFFF)), materials);
        for (const Mirror& mirror : mirrors) {
            interior_.mirrors.push_back(
                {0,
                 index_of(mirror.zone),
                 static_cast<float>(mirror.alpha),
                 {size_of(interior_.surfaces), size_of(mirror.surfaces)},
                 to_world(geometry::centre(surfaces_.corners(mirror.surfaces[0])), scale_)});
            for (const SurfaceId id : mirror.surfaces) add_surface(id, materials);
        }
    }

    void add_surface(SurfaceId id, Materials& materials) {
        const Surface& surface = surfaces_.items[id];
        const dif::Run winding{size_of(interior_.windings), surface.points.count};
        interior_.windings.resize(winding.start + winding.count);
        for (std::uint32_t i = 0; i < winding.count; ++i)
            interior_.windings[winding.start + dif::strip_position(i, winding.count)] =
                points_[surfaces_.ring(id)[i]];
        const Materials::Look look = materials.of(surface.side);
        stored_[id] = size_of(interior_.surfaces);
        interior_.surfaces.push_back({winding, tables_.plane(solids_, solids_.sides[surface.side].plane),
                                      look.material, look.texgen, surface.corner_mask, flags_of(surface)});
        set_lightmap(block_.sheets.placements[id], scale_, interior_.surfaces.back());
    }

    void add_null_surface(SurfaceId id) {
        const Surface& surface = surfaces_.items[id];
        stored_[id] = dif::null_surface_bit | size_of(interior_.null_surfaces);
        interior_.null_surfaces.push_back({{size_of(interior_.windings), surface.points.count},
                                           tables_.plane(solids_, solids_.sides[surface.side].plane),
                                           flags_of(surface)});
        for (const PointId point : surfaces_.ring(id)) interior_.windings.push_back(points_[point]);
    }

    void add_tree() {
        const auto stored = [](Child child) {
            if (!is_leaf(child)) return index_of(child);
            const std::uint32_t number = number_of(child);
            if (is_solid(number)) return dif::leaf_bit | dif::solid_bit | (number & ~solid_mark);
            return dif::leaf_bit | (zone_of(number) == no_zone ? dif::dead_zone : number);
        };
        const Space space{surfaces_.tree, solids_.planes};
        for (const Node& node : surfaces_.tree.nodes.items)
            interior_.nodes.push_back(
                {tables_.plane(space.plane(node.plane)), stored(node.front), stored(node.back)});
        if (interior_.nodes.empty()) {
            // Engines need a root even where there is nothing to divide.
            interior_.nodes.push_back({tables_.plane(Plane{{0, 0, 1}, 0}), dif::leaf_bit, dif::leaf_bit});
        }
        for (const Slice& list : surfaces_.solid_leaves) {
            const std::uint32_t first = size_of(interior_.leaf_surfaces);
            for (const SurfaceId id : list.of(surfaces_.leaf_surfaces)) {
                // A force field's record has no null surfaces.
                if (use_ != Use::force_field || surfaces_.items[id].is(Surface::drawn))
                    interior_.leaf_surfaces.push_back(stored_[id]);
            }
            interior_.solid_leaves.push_back({first, size_of(interior_.leaf_surfaces) - first});
        }
    }

    void add_zones() {
        dif::Zoning& zoning = interior_.zoning;
        std::vector<std::vector<std::uint16_t>> surfaces(surfaces_.outside_lit.size()),
            portals(surfaces.size());
        for (const SurfaceId id : listed_) {
            for (const ZoneId zone : surfaces_.items[id].zones.of(surfaces_.zones))
                surfaces[index_of(zone)].push_back(stored_[id]);
        }
        for (const Portal& portal : surfaces_.portals) {
            for (const ZoneId zone : {portal.front, portal.back})
                portals[index_of(zone)].push_back(zoning.portals.size());
            zoning.portals.push_back({tables_.plane(solids_, solids_.sides[portal.side].plane),
                                      {size_of(zoning.fans), 1},
                                      static_cast<std::uint16_t>(portal.front),
                                      static_cast<std::uint16_t>(portal.back)});
            zoning.fans.push_back({size_of(interior_.windings), size_of(portal.outline)});
            for (const Vec3& point : portal.outline) interior_.windings.push_back(tables_.point(point));
        }
        for (const ZoneId zone : surfaces_.outside_lit.ids()) {
            const Slice own_portals = append_slice(zoning.zone_portals, portals[index_of(zone)]);
            const Slice own_surfaces = append_slice(zoning.surfaces, surfaces[index_of(zone)]);
            zoning.zones.push_back({{own_portals.start, own_portals.count},
                                    {own_surfaces.start, own_surfaces.count},
                                    surfaces_.outside_lit[zone] != 0 ? std::uint16_t{0} : dif::zone_inside});
        }
    }

    void add_hulls() {
        const auto refuser = [this](const Solids& solids) {
            return [this, &solids](BrushId brush) {
                level_.diagnostics->error_at(
                    &solids == &level_.world.solids ? anchor("brush", index_of(brush))
                                                    : anchor("worldspawn", 0),
                    fmt::format("the brush at {} {}",
                                position_text(geometry::centre(solids.corners_of(brush))), intricate_brush));
            };
        };
        const Collision& collision = level_.collision;
        if (!is_level() || !collision.replaces_hulls)
            add_brush_hulls(block_, stored_, points_, tables_, interior_, refuser(solids_));
        if (is_level())
            add_collision_hulls(collision.everyone, tables_, interior_, refuser(collision.everyone));
    }

    // The sphere is centred as map2dif centres it, because its radius decides when levels switch.
    void set_bounds() {
        const auto exact = [](const dif::Vec& point) { return Vec3{point[0], point[1], point[2]}; };
        Box box{exact(to_world(box_.min, scale_)), exact(to_world(box_.max, scale_))};
        Vec3 sum;
        for (const dif::Vec& point : interior_.points) {
            box.add(exact(point));
            sum += exact(point);
        }
        const dif::Vec centre = to_world(sum, std::max<double>(1, size_of(interior_.points)));
        double farthest = 0;
        for (const dif::Vec& point : interior_.points)
            farthest = std::max(farthest, length_squared(exact(point) - exact(centre)));
        interior_.bounds = {to_world(box.min, 1), to_world(box.max, 1), centre,
                            std::nextafter(static_cast<float>(std::sqrt(farthest)), INFINITY)};
    }

    const CompiledLevel& level_;
    const Block& block_;
    const Solids& solids_;
    const Surfaces& surfaces_;
    Use use_;
    Target target_;
    double scale_;
    Box box_;
    dif::Interior interior_;
    Tables tables_;
    Table<PointId, std::uint32_t> points_;
    Table<SurfaceId, dif::SurfaceRef> stored_;
    std::vector<SurfaceId> listed_;  // Those that zones list, in the file's order.
};

}  // namespace

dif::Interior assemble(const CompiledLevel& level, const Block& block, Use use, Target target) {
    return Assembler(level, block, use, target).assemble();
}

}  // namespace difbuild::compile
