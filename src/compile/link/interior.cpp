#include "compile/link/interior.h"

#include <fmt/core.h>

#include <bit>

#include "base/data/recall.h"
#include "base/data/serial.h"
#include "base/threads/parallel.h"
#include "compile/link/collision.h"
#include "compile/link/materials.h"
#include "compile/link/mirrors.h"
#include "formats/dif/queries.h"

namespace difbuild::compile {
namespace {

void set_lightmap(const Placement& placement, double scale, dif::Surface& surface) {
    const LumelGrid& grid = placement.grid;
    const auto exponent = [&](std::uint32_t side) {
        // As std::ilogb, which is a call.
        const auto bits = std::bit_cast<std::uint64_t>(static_cast<double>(grid.lumel) * side / scale);
        return (static_cast<int>(bits >> 52) - 1023) & 0x3F;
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

Vec3 exact(const dif::Vec& point) {
    return {point[0], point[1], point[2]};
}

bool is_level(Use use) {
    return use == Use::first_level || use == Use::coarser_level;
}

class Assembler {
public:
    Assembler(const CompiledLevel& level, const Block& block, const std::vector<Mirror>& mirrors, Use use,
              Target target, Recall<HullShell>* shells)
        : level_(level),
          block_(block),
          solids_(block.solids),
          surfaces_(block.surfaces),
          mirrors_(mirrors),
          use_(use),
          target_(target),
          shells_(shells),
          scale_(level.entities.header.geometry_scale),
          box_(extent()),
          tables_(interior_, scale_, box_.centre(), 3 * surfaces_.points.size() / 2),
          planes_(tables_, solids_, surfaces_.tree),
          materials_(level, block.texturing, target, interior_) {}

    Assembly assemble() {
        interior_.min_pixels = level_.entities.header.min_pixels;
        in_parallel([&] { number_points(); },
                    [&] {
                        number_planes();
                        number_surfaces();
                    });
        // From here on, only the hulls add to the tables.
        in_parallel([&] { add_own_hulls(); },
                    [&] {
                        add_surfaces();
                        add_tree();
                        add_zones();
                    });
        if (use_ == Use::first_level)
            add_collision_hulls(level_.collision.everyone, tables_, interior_,
                                refuser(level_.collision.everyone));
        set_bounds();
        interior_.bins = bin_hulls(interior_.collision.hulls, interior_.bounds);
        return {block_, {}, std::move(interior_), std::move(stored_), std::move(refusals_)};
    }

private:
    // Hidden corners count in every level, so that all levels of a set have about the same box.
    Box extent() const {
        Box box;
        for (const BrushId brush : solids_.brushes.ids()) {
            if (solids_.brushes[brush].role != Role::portal) box.add(Box::around(solids_.corners_of(brush)));
        }
        if (is_level(use_)) {
            box.add(Box::around(level_.collision.everyone.corners));
            box.add(Box::around(level_.collision.vehicles.corners));
        }
        return box.empty() ? Box{{}, {}} : box;
    }

    void number_points() {
        // Those that are drawn come first for these engines, which keep only 16 bits of their numbers.
        for (const SurfaceId id :
             dif::is_shader_engine(target_) ? surfaces_.items.ids() : IdRange<SurfaceId>{}) {
            if (surfaces_.items[id].zones.count == 0 || !surfaces_.items[id].is(Surface::drawn)) continue;
            for (const PointId point : surfaces_.ring(id)) tables_.point(surfaces_.points[point]);
        }
        points_.items.reserve(surfaces_.points.size());
        interior_.points.reserve(3 * surfaces_.points.size() / 2);
        for (const Vec3& point : surfaces_.points.items) points_.add(tables_.point(point));
        for (const Portal& portal : surfaces_.portals) {
            for (const Vec3& point : portal.outline) portal_points_.push_back(tables_.point(point));
        }
    }

    void number_planes() {
        for (const Surface& surface : surfaces_.items.items) planes_(solids_.sides[surface.side].plane);
        for (const Node& node : surfaces_.tree.nodes.items) planes_(node.plane);
        for (const Portal& portal : surfaces_.portals) planes_(solids_.sides[portal.side].plane);
        // Engines need a root even where there is nothing to divide.
        if (surfaces_.tree.nodes.size() == 0)
            interior_.nodes.push_back({tables_.plane(Plane{{0, 0, 1}, 0}), dif::leaf_bit, dif::leaf_bit});
    }

    // Engines start a new batch whenever the material or the sheet changes, so surfaces are sorted by those.
    void number_surfaces() {
        std::vector<std::uint8_t> mirrored(surfaces_.items.size());
        for (const Mirror& mirror : mirrors_) {
            for (const SurfaceId id : mirror.surfaces) mirrored[index_of(id)] = 1;
        }
        stored_.items.resize(surfaces_.items.size());
        boost::unordered_flat_map<std::uint32_t, std::vector<SurfaceId>> batches;
        for (const SurfaceId id : surfaces_.items.ids()) {
            if (!surfaces_.items[id].is(Surface::drawn)) {
                stored_[id] = dif::null_surface_bit | size_of(nulls_);
                nulls_.push_back(id);
            } else if (mirrored[index_of(id)] == 0) {
                const std::uint32_t material = materials_.of(surfaces_.items[id].side).material;
                batches[material << 16 | (block_.sheets.placements[id].normal_sheet & 0xFFFF)].push_back(id);
            }
        }
        std::vector<std::uint32_t> keys;
        for (const auto& [key, ids] : batches) keys.push_back(key);
        std::sort(keys.begin(), keys.end());
        for (const std::uint32_t key : keys) append_slice(listed_, batches[key]);
        std::uint32_t next = 0;
        for (const SurfaceId id : listed_) stored_[id] = next++;
        for (const Mirror& mirror : mirrors_) {
            for (const SurfaceId id : mirror.surfaces) stored_[id] = next++;
        }
    }

    std::uint16_t flags_of(const Surface& surface) const {
        return (solids_.role(surface.side) == Role::detail ? dif::surface_detail : 0) |
               (surface.is(Surface::outside_lit) ? dif::surface_outside_visible : 0);
    }

    void add_surfaces() {
        interior_.windings.reserve(surfaces_.rings.size() + portal_points_.size());
        interior_.surfaces.reserve(surfaces_.items.size() - nulls_.size());
        for (const SurfaceId id : nulls_) add_null_surface(id);
        for (const SurfaceId id : listed_) add_surface(id);
        for (const Mirror& mirror : mirrors_) {
            interior_.mirrors.push_back(
                {0,
                 index_of(mirror.zone),
                 static_cast<float>(mirror.alpha),
                 {size_of(interior_.surfaces), size_of(mirror.surfaces)},
                 to_world(geometry::centre(surfaces_.corners(mirror.surfaces[0])), scale_)});
            for (const SurfaceId id : mirror.surfaces) add_surface(id);
        }
    }

    void add_surface(SurfaceId id) {
        const Surface& surface = surfaces_.items[id];
        const dif::Run winding{size_of(interior_.windings), surface.points.count};
        interior_.windings.resize(winding.start + winding.count);
        for (std::uint32_t i = 0; i < winding.count; ++i)
            interior_.windings[winding.start + dif::strip_position(i, winding.count)] =
                points_[surfaces_.ring(id)[i]];
        const Materials::Look look = materials_.of(surface.side);
        interior_.surfaces.push_back({winding, planes_(solids_.sides[surface.side].plane), look.material,
                                      look.texgen, surface.corner_mask, flags_of(surface)});
        set_lightmap(block_.sheets.placements[id], scale_, interior_.surfaces.back());
    }

    void add_null_surface(SurfaceId id) {
        const Surface& surface = surfaces_.items[id];
        interior_.null_surfaces.push_back({{size_of(interior_.windings), surface.points.count},
                                           planes_(solids_.sides[surface.side].plane),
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
        interior_.nodes.reserve(surfaces_.tree.nodes.size());
        for (const Node& node : surfaces_.tree.nodes.items)
            interior_.nodes.push_back({planes_(node.plane), stored(node.front), stored(node.back)});
        interior_.leaf_surfaces.reserve(surfaces_.leaf_surfaces.size());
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
        std::uint32_t next_point = append_slice(interior_.windings, portal_points_).start;
        for (const Portal& portal : surfaces_.portals) {
            for (const ZoneId zone : {portal.front, portal.back})
                portals[index_of(zone)].push_back(zoning.portals.size());
            zoning.portals.push_back({planes_(solids_.sides[portal.side].plane),
                                      {size_of(zoning.fans), 1},
                                      static_cast<std::uint16_t>(portal.front),
                                      static_cast<std::uint16_t>(portal.back)});
            zoning.fans.push_back({next_point, size_of(portal.outline)});
            next_point += size_of(portal.outline);
        }
        for (const ZoneId zone : surfaces_.outside_lit.ids()) {
            const Slice own_portals = append_slice(zoning.zone_portals, portals[index_of(zone)]);
            const Slice own_surfaces = append_slice(zoning.surfaces, surfaces[index_of(zone)]);
            zoning.zones.push_back({{own_portals.start, own_portals.count},
                                    {own_surfaces.start, own_surfaces.count},
                                    surfaces_.outside_lit[zone] != 0 ? std::uint16_t{0} : dif::zone_inside});
        }
    }

    std::function<void(BrushId)> refuser(const Solids& solids) {
        return [this, &solids](BrushId brush) {
            refusals_.push_back(
                {.message =
                     fmt::format("the brush at {} {}",
                                 position_text(geometry::centre(solids.corners_of(brush))), intricate_brush),
                 .anchor = &solids == &level_.world.solids ? anchor("brush", index_of(brush))
                                                           : anchor("worldspawn", 0)});
        };
    }

    void add_own_hulls() {
        if (use_ == Use::door || (use_ == Use::first_level && !level_.collision.replaces_hulls))
            add_brush_hulls(block_, stored_, points_, tables_, planes_, interior_.collision, shells_,
                            refuser(solids_));
    }

    // The sphere is centred as map2dif centres it, because its radius decides when levels switch.
    void set_bounds() {
        Box box{exact(to_world(box_.min, scale_)), exact(to_world(box_.max, scale_))};
        Vec3 sum;
        for (const dif::Vec& point : interior_.points) {
            box.add(exact(point));
            sum += exact(point);
        }
        const dif::Vec centre = to_world(sum, std::max<double>(1, size_of(interior_.points)));
        interior_.bounds = {to_world(box.min, 1), to_world(box.max, 1), centre,
                            radius_around(interior_, centre)};
    }

    const CompiledLevel& level_;
    const Block& block_;
    const Solids& solids_;
    const Surfaces& surfaces_;
    const std::vector<Mirror>& mirrors_;
    Use use_;
    Target target_;
    Recall<HullShell>* shells_;
    double scale_;
    Box box_;
    dif::Interior interior_;
    Tables tables_;
    PlaneRefs planes_;
    Materials materials_;
    Table<PointId, std::uint32_t> points_;
    std::vector<std::uint32_t> portal_points_;
    Table<SurfaceId, dif::SurfaceRef> stored_;
    std::vector<SurfaceId> listed_;  // Those that zones list, in the file's order.
    std::vector<SurfaceId> nulls_;
    std::vector<Diagnostic> refusals_;
};

// All that an Assembler reads, but for the block's solids, texturing and surfaces.
Hash circumstances_of(const CompiledLevel& level, const Block& block, const std::vector<Mirror>& mirrors,
                      Use use, Target target) {
    Digest digest;
    digest.add(use, target);
    digest.add_all(block.sheets.placements.items);
    for (const Bytes& bytes : {encode(mirrors), encode(level.collision), encode(level.entities.header),
                               encode(level.textures), encode(level.sizes)})
        digest.add_all(bytes);
    return digest.finish();
}

// An assembly keeps its parts alive, so another part cannot have come to the same address.
bool has_same_parts(const Block& a, const Block& b) {
    return &a.solids == &b.solids && &a.texturing == &b.texturing && &a.surfaces == &b.surfaces;
}

dif::Interior lit(dif::Interior interior, const Assembly& assembly, const Sheets& sheets,
                  Diagnostics& diagnostics) {
    for (const Diagnostic& refusal : assembly.refusals) diagnostics.add(refusal);
    interior.lighting = sheets.lighting;
    for (dif::StateData& data : interior.lighting.state_data)
        data.surface = assembly.stored[SurfaceId{data.surface}];
    return interior;
}

}  // namespace

float radius_around(const dif::Interior& interior, const dif::Vec& centre) {
    double farthest = 0;
    for (const dif::Vec& point : interior.points)
        farthest = std::max(farthest, length_squared(exact(point) - exact(centre)));
    return std::nextafter(static_cast<float>(std::sqrt(farthest)), INFINITY);
}

dif::Interior assemble(const CompiledLevel& level, const Block& block, Use use, Target target,
                       std::shared_ptr<const Assembly>* last, Recall<HullShell>* shells) {
    const std::vector<Mirror> mirrors = is_level(use) ? find_mirrors(level, target) : std::vector<Mirror>{};
    const auto make = [&] { return Assembler(level, block, mirrors, use, target, shells).assemble(); };
    if (last == nullptr) {
        Assembly assembly = make();
        return lit(std::move(assembly.interior), assembly, block.sheets, *level.diagnostics);
    }
    const Hash circumstances = circumstances_of(level, block, mirrors, use, target);
    if (!*last || (*last)->circumstances != circumstances || !has_same_parts((*last)->block, block)) {
        last->reset();
        auto assembly = std::make_shared<Assembly>(make());
        assembly->circumstances = circumstances;
        *last = std::move(assembly);
        if (shells != nullptr) shells->end_run();
    }
    return lit((*last)->interior, **last, block.sheets, *level.diagnostics);
}

}  // namespace difbuild::compile
