#include "compile/surfaces/patches.h"

#include <fmt/core.h>

#include "base/threads/parallel.h"
#include "compile/surfaces/lumel_grid.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::on_plane;

constexpr std::size_t pieces_per_task = 512;
// Sixteen times what the sheets hold, since evenly lit surfaces get larger lumels later.
constexpr double max_lumels = 1 << 28;

void check_lumels(const Solids& solids, const Pieces& pieces, const Shading& shading) {
    double lumels = 0;
    for (const Piece& piece : pieces.items) {
        const double lumel = shading.brushes[solids.sides[piece.side].brush].lumel;
        if (shading.drawn[piece.side] != 0) lumels += geometry::area(pieces.ring(piece)) / (lumel * lumel);
    }
    if (lumels > max_lumels) {
        throw Error(
            fmt::format("the drawn faces cover {:.0f} lumels, over the limit of {:.0f}; raise "
                        "light_geometry_scale, or give faces that nobody sees the texture NULL",
                        lumels, max_lumels));
    }
}

class Cutter {
public:
    Cutter(const Solids& solids, const Bsp& bsp, const Shading& shading,
           const Table<ZoneId, std::uint8_t>& outside_lit, Patches& patches)
        : solids_(solids), bsp_(bsp), shading_(shading), outside_lit_(outside_lit), patches_(patches) {}

    void cut(SideId side, Ring ring) {
        if (shading_.drawn[side] == 0) return add(side, ring, 0, {});
        if (const auto plane = cut_for_lightmap(side, ring)) return cut_by(*plane, side, ring);

        Seen seen = seen_from(side, ring);
        if (zones_.empty()) {
            // The tree cannot resolve a film of solid on a face; look past it before giving the face up.
            Winding raised;
            for (const Vec3& point : ring)
                raised.push_back(point + solids_.plane(side).normal * geometry::tolerance::point_weld);
            seen = seen_from(side, raised);
        }
        if (Seen again; seen.is_mixed()) {
            if (const auto plane = cut_for_zones(bsp_.tree.root, ring, solids_.plane(side).normal, again))
                return cut_by(*plane, side, ring);
        }
        const bool outside = seen.outside > seen.inside;
        std::erase_if(zones_, [&](ZoneId zone) { return (outside_lit_[zone] != 0) != outside; });
        if (zones_.empty()) return add(side, ring, 0, {});
        add(side, ring, outside ? Surface::drawn | Surface::outside_lit : Surface::drawn, zones_);
    }

private:
    struct Seen {
        double inside = 0;
        double outside = 0;

        // Less than a square map unit of the other kind is not worth a surface.
        bool is_mixed() const { return std::min(inside, outside) > 1; }
    };

    void add(SideId side, Ring ring, std::uint32_t flags, std::span<const ZoneId> zones) {
        patches_.items.push_back(
            {side, append_slice(patches_.corners, ring), append_slice(patches_.zones, zones), flags});
    }

    void cut_by(const Plane& plane, SideId side, Ring ring) {
        Winding front, back;
        geometry::split(ring, plane, on_plane, front, back);
        cut(side, front);
        cut(side, back);
    }

    // Fills zones_, and measures the area that faces each kind of zone.
    Seen seen_from(SideId side, Ring ring) {
        Seen seen;
        zones_.clear();
        Space{bsp_.tree, solids_.planes}.each_part(
            bsp_.tree.root, ring, solids_.plane(side).normal, on_plane, [&](std::uint32_t number, Ring part) {
                const ZoneId zone = zone_of(number);
                if (zone == no_zone) return;
                count(number, part, seen);
                if (std::find(zones_.begin(), zones_.end(), zone) == zones_.end()) zones_.push_back(zone);
            });
        std::sort(zones_.begin(), zones_.end());
        return seen;
    }

    // A plane with inside on one side and outside on the other: a portal's, or that of a knife edge.
    std::optional<Plane> cut_for_zones(Child from, Ring ring, const Vec3& normal, Seen& seen) const {
        if (is_leaf(from)) {
            count(number_of(from), ring, seen);
            return std::nullopt;
        }
        const Node& node = bsp_.tree.nodes[from];
        const Plane& plane = Space{bsp_.tree, solids_.planes}.plane(node.plane);
        const Lies lies = classify(ring, plane, on_plane);
        if (lies != Lies::across) {
            const bool in_front = lies == Lies::on ? dot(plane.normal, normal) > 0 : lies == Lies::front;
            return cut_for_zones(in_front ? node.front : node.back, ring, normal, seen);
        }
        Winding front, back;
        geometry::split(ring, plane, on_plane, front, back);
        Seen here;
        for (const auto& [child, half] : {std::pair(node.front, &front), std::pair(node.back, &back)}) {
            if (const auto deeper = cut_for_zones(child, *half, normal, here)) return deeper;
        }
        seen.inside += here.inside;
        seen.outside += here.outside;
        return here.is_mixed() ? std::optional(plane) : std::nullopt;
    }

    void count(std::uint32_t leaf_number, Ring part, Seen& seen) const {
        const ZoneId zone = zone_of(leaf_number);
        if (zone != no_zone) (outside_lit_[zone] != 0 ? seen.outside : seen.inside) += geometry::area(part);
    }

    // Along a line of the grid, into as few parts as will fit.
    std::optional<Plane> cut_for_lightmap(SideId side, Ring ring) const {
        // One row is left for a corner that welding moves, and each part has a margin on both ends.
        constexpr std::uint32_t most = max_lightmap_side - 2, span = most - 2;
        const LumelGrid grid = LumelGrid::over(ring, solids_.plane(side).normal,
                                               shading_.brushes[solids_.sides[side].brush].lumel);
        if (grid.height <= most) return std::nullopt;
        const std::int64_t parts = std::max<std::int64_t>(2, (grid.height - 2 + span - 1) / span);
        const std::int64_t line = grid.first_t + 1 + (grid.height - 2) * (parts / 2) / parts;
        return Plane{geometry::unit_axis(grid.axis_t), -static_cast<double>(line * grid.lumel)};
    }

    const Solids& solids_;
    const Bsp& bsp_;
    const Shading& shading_;
    const Table<ZoneId, std::uint8_t>& outside_lit_;
    Patches& patches_;
    std::vector<ZoneId> zones_;
};

// As in map2dif, a face is a null surface only if all of it is in sealed rooms. Its other patches there stay
// real, in no zone, and tell the engine that what stands on them is indoors.
void keep_faces_whole(const Solids& solids, std::vector<Patches>& batches) {
    std::vector<bool> seen(solids.sides.size());
    for (const Patches& batch : batches) {
        for (const Patch& patch : batch.items) {
            if (patch.zones.count > 0) seen[index_of(patch.side)] = true;
        }
    }
    for (Patches& batch : batches) {
        for (Patch& patch : batch.items) {
            if (seen[index_of(patch.side)]) patch.flags |= Surface::drawn;
        }
    }
}

// Torque 3D and the Marble Blast engines take an interior with a single surface for another layout.
void halve_lone_patch(std::vector<Patches>& batches) {
    std::optional<std::pair<Patches*, std::size_t>> lone;
    for (Patches& batch : batches) {
        for (std::size_t i = 0; i < batch.items.size(); ++i) {
            if ((batch.items[i].flags & Surface::drawn) == 0) continue;
            if (lone) return;
            lone.emplace(&batch, i);
        }
    }
    if (!lone) return;
    auto& [batch, i] = *lone;
    Patch patch = batch->items[i];
    const Ring ring = patch.corners.of(batch->corners);
    const Box box = Box::around(ring);
    Winding front, back;
    geometry::split(ring, Plane::through(box.centre(), geometry::unit_axis(geometry::major_axis(box.size()))),
                    on_plane, front, back);
    batch->items[i].corners = append_slice(batch->corners, front);
    patch.corners = append_slice(batch->corners, back);
    batch->items.insert(batch->items.begin() + static_cast<std::ptrdiff_t>(i), patch);
}

}  // namespace

std::vector<Patches> cut_patches(const Solids& solids, const Bsp& bsp, const Shading& shading,
                                 const Table<ZoneId, std::uint8_t>& outside_lit) {
    check_lumels(solids, bsp.pieces, shading);
    const std::vector<Piece>& pieces = bsp.pieces.items;
    std::vector<Patches> batches((pieces.size() + pieces_per_task - 1) / pieces_per_task);
    parallel_for(batches.size(), 1, [&](std::size_t batch) {
        Cutter cutter(solids, bsp, shading, outside_lit, batches[batch]);
        for (std::size_t i = batch * pieces_per_task;
             i < std::min(pieces.size(), (batch + 1) * pieces_per_task); ++i)
            cutter.cut(pieces[i].side, bsp.pieces.ring(pieces[i]));
    });
    keep_faces_whole(solids, batches);
    halve_lone_patch(batches);
    return batches;
}

}  // namespace difbuild::compile
