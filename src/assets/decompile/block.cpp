#include "assets/decompile/block.h"

#include <fmt/core.h>

#include "assets/decompile/hulls.h"
#include "assets/decompile/leaves.h"
#include "assets/decompile/roles.h"
#include "base/text/text.h"

namespace difbuild::decompile {
namespace {

// Solids under less of the drawn area than this are not the whole of the interior.
constexpr double enough_cover = 0.95;
constexpr double plate_thickness = 1;
// Two plates back to back would hide each other's faces, so each lies wholly in front of its surface, and is
// too thin for that to show.
constexpr double twin_thickness = 0.125;

class Recovery {
public:
    Recovery(const dif::Interior& interior, BlockKind kind, BrushMaker& maker, Effort& effort)
        : interior_(interior),
          kind_(kind),
          maker_(maker),
          effort_(effort),
          skin_(interior, kind == BlockKind::force_field, effort),
          collides_(skin_.polygons().size()) {}

    BlockBrushes recover() {
        std::vector<Solid> solids = visible_hulls();
        if (interior_.collision.hulls.empty()) solids = solids_of_dropped_hulls(interior_, effort_);
        if (solids.empty() || skin_.share_on(solids) < enough_cover) {
            // Dropped hulls that fall short were those of collision brushes.
            if (interior_.collision.hulls.empty()) solids.clear();
            std::vector<Solid> leaves = leaf_solids(interior_, skin_, solids, effort_);
            brushes_.from_leaves = leaves.size();
            std::ranges::move(leaves, std::back_inserter(solids));
        }
        if (kind_ != BlockKind::level) {
            for (Solid& solid : solids) solid.role = Role::structural;
        }
        settle_roles(solids, skin_, effort_);

        const Painting painting = paint(std::move(solids), skin_, effort_);
        for (const PaintedSolid& painted : painting.solids) add(painted);
        for (const Scrap& scrap : painting.scraps) add_plate(scrap);
        std::ranges::move(clips_, std::back_inserter(brushes_.structural));
        return std::move(brushes_);
    }

private:
    std::vector<std::uint32_t> polygons_of(const dif::Hull& hull) const {
        effort_.spend(hull.surfaces.count);
        std::vector<std::uint32_t> polygons(hull.surfaces.count);
        for (std::uint32_t i = 0; i < hull.surfaces.count; ++i)
            polygons[i] = skin_.index_of(interior_.collision.surfaces[hull.surfaces.start + i]);
        return polygons;
    }

    bool lists_drawn(const dif::Hull& hull) const {
        return std::ranges::any_of(polygons_of(hull),
                                   [&](std::uint32_t i) { return skin_.polygons()[i].is_drawn(); });
    }

    // A clip brush has a null surface for every face, hidden or not, and is no part of the BSP.
    bool is_clip(const dif::Hull& hull, const Solid& solid) const {
        if (hull.surfaces.count < solid.planes.size() || lists_drawn(hull)) return false;
        const Vec3 middle = solid.centre();
        const auto is_open = [&](const Vec3& point) { return (skin_.leaf_at(point) & dif::solid_bit) == 0; };
        return is_open(middle) || std::ranges::any_of(solid.shape.corners, [&](const Vec3& corner) {
                   return is_open(corner + (middle - corner) * 0.125);
               });
    }

    // Sets aside the hulls of collision brushes and clip brushes, with their surfaces, and returns the rest.
    std::vector<Solid> visible_hulls() {
        const std::vector<dif::Hull>& hulls = interior_.collision.hulls;
        const bool are_collision_brushes =
            kind_ == BlockKind::level && std::ranges::any_of(skin_.polygons(), &Polygon::is_drawn) &&
            std::ranges::none_of(hulls, [&](const dif::Hull& hull) { return lists_drawn(hull); });
        std::vector<std::optional<Solid>> shapes = hull_solids(interior_, skin_, effort_);
        std::vector<Solid> visible;
        for (std::size_t i = 0; i < hulls.size(); ++i) {
            std::optional<Solid>& solid = shapes[i];
            const std::vector<std::uint32_t> polygons = polygons_of(hulls[i]);
            for (const std::uint32_t polygon : polygons) collides_[polygon] = true;
            if (!solid) ++brushes_.bad_hulls;
            if (solid && polygons.empty() && skin_.is_in_zone(solid->centre())) {
                ++brushes_.empty_hulls;
                continue;
            }
            if (are_collision_brushes) {
                add_collision(solid, polygons);
            } else if (solid && kind_ == BlockKind::level && is_clip(hulls[i], *solid)) {
                clips_.push_back(maker_.brush_of(*solid, "clip"));
            } else {
                if (solid) visible.push_back(std::move(*solid));
                continue;
            }
            for (const std::uint32_t polygon : polygons) skin_.remove(polygon);
        }
        return visible;
    }

    void add_collision(const std::optional<Solid>& solid, const std::vector<std::uint32_t>& polygons) {
        if (solid) return brushes_.collision.push_back(maker_.brush_of(*solid, "NULL"));
        for (const std::uint32_t i : polygons) {
            const Polygon& polygon = skin_.polygons()[i];
            if (polygon.ring.empty()) continue;
            if (const auto plate = plate_behind(polygon.ring, polygon.plane, plate_thickness, effort_))
                brushes_.collision.push_back(maker_.brush_of(*plate, "NULL"));
        }
    }

    void add(const PaintedSolid& painted) {
        const bool is_detail = kind_ == BlockKind::level && painted.solid.role == Role::detail;
        (is_detail ? brushes_.detail : brushes_.structural).push_back(maker_.brush_of(painted));
    }

    void add_plate(const Scrap& scrap) {
        const Polygon& polygon = skin_.polygons()[scrap.polygon];
        if (!polygon.is_drawn() && !collides_[scrap.polygon]) return;
        const double lift = skin_.has_twin(polygon) ? twin_thickness : 0;
        std::vector<Vec3> ring;
        for (const Vec3& corner : scrap.ring) ring.push_back(corner + polygon.plane.normal * lift);
        std::optional<Solid> plate = plate_behind(ring, {polygon.plane.normal, polygon.plane.d - lift},
                                                  lift > 0 ? lift : plate_thickness, effort_);
        ++(plate ? brushes_.plates : brushes_.lost_surfaces);
        if (!plate) return;
        // Without portals there is nothing to seal, and a room that plates did seal would not be drawn.
        plate->role = polygon.is_detail || interior_.zoning.portals.empty() ? Role::detail : Role::structural;
        std::vector<Paint> faces(plate->planes.size());
        faces[0].like = &polygon;
        add({std::move(*plate), std::move(faces)});
    }

    const dif::Interior& interior_;
    BlockKind kind_;
    BrushMaker& maker_;
    Effort& effort_;
    Skin skin_;
    std::vector<bool> collides_;  // By polygon: whether a hull lists it.
    std::vector<map::Brush> clips_;
    BlockBrushes brushes_;
};

}  // namespace

BlockBrushes brushes_of(const dif::Interior& interior, BlockKind kind, BrushMaker& maker, Effort& effort) {
    return Recovery(interior, kind, maker, effort).recover();
}

void report_fallbacks(const BlockBrushes& brushes, std::string_view block, Diagnostics& diagnostics) {
    if (brushes.bad_hulls > 0) {
        diagnostics.warning(0,
                            fmt::format("{} has {} that no brush can be made of: flat, open or not convex",
                                        block, counted(brushes.bad_hulls, "hull")),
                            "bad hulls");
    }
    if (brushes.empty_hulls > 0) {
        diagnostics.warning(0,
                            fmt::format("{} has {} with no surfaces and nothing solid inside, as Constructor "
                                        "makes of a portal; that is left out",
                                        block, counted(brushes.empty_hulls, "hull")),
                            "empty hulls");
    }
    if (brushes.from_leaves > 0) {
        diagnostics.add(
            {Severity::note,
             fmt::format("{} has no hulls for what it draws, so it gets {} from its BSP: the shape "
                         "is right, but not cut as the designer cut it",
                         block, counted(brushes.from_leaves, "brush", "brushes"))},
            "leaves");
    }
    if (brushes.plates > 0) {
        diagnostics.warning(0,
                            fmt::format("{} has surfaces with no solid behind them, which became {}; rebuild "
                                        "those that you want to edit",
                                        block, counted(brushes.plates, "thin plate")),
                            "plates");
    }
    if (brushes.lost_surfaces > 0) {
        diagnostics.warning(0,
                            fmt::format("{} has {} that no brush can carry; look for holes", block,
                                        counted(brushes.lost_surfaces, "surface")),
                            "lost surfaces");
    }
}

}  // namespace difbuild::decompile
