#include "compile/surfaces/patches.h"

#include <fmt/core.h>

#include <numeric>

#include "base/threads/batches.h"
#include "compile/bsp/forks.h"
#include "compile/surfaces/lumel_grid.h"
#include "compile/surfaces/screens.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::on_plane;

constexpr std::size_t pieces_per_task = 512;
// Sixteen times what the sheets hold, since evenly lit surfaces get larger lumels later.
constexpr double max_lumels = 1 << 28;

void check_lumels(const Solids& solids, const Pieces& pieces, const Shading& shading) {
    const auto sums =
        in_batches(pieces.items.size(), 4 * pieces_per_task, [&](std::size_t first, std::size_t end) {
            double sum = 0;
            for (const Piece& piece : std::span(pieces.items).subspan(first, end - first)) {
                const double lumel = shading.brushes[solids.sides[piece.side].brush].lumel;
                if (shading.drawn[piece.side] != 0)
                    sum += geometry::area(pieces.ring(piece)) / (lumel * lumel);
            }
            return sum;
        });
    const double lumels = std::accumulate(sums.begin(), sums.end(), 0.0);
    if (lumels > max_lumels) {
        throw Error(
            fmt::format("the drawn faces cover {:.0f} lumels, over the limit of {:.0f}; raise "
                        "light_geometry_scale, or give faces that nobody sees the texture NULL",
                        lumels, max_lumels));
    }
}

// The tree, and for each node the one zone that all space below it is in, apart from structural solid.
class ZoneTree {
public:
    static constexpr ZoneId several{~0U};

    explicit ZoneTree(const Space& space) : forks(Forks::of(space)), sole_(forks.items.size()) {
        for (std::size_t i = sole_.size(); i-- > 0;) {
            const auto [front, back] = forks.items[i].children;
            const ZoneId one = sole_zone(front), other = sole_zone(back);
            sole_[i] = one == in_structure ? other : other == in_structure || other == one ? one : several;
        }
    }

    ZoneId sole_zone(Child at) const { return is_leaf(at) ? zone_of(number_of(at)) : sole_[index_of(at)]; }

    Forks forks;

private:
    std::vector<ZoneId> sole_;
};

class Cutter {
public:
    Cutter(const Solids& solids, const ZoneTree& tree, const Shading& shading,
           const Table<ZoneId, std::uint8_t>& outside_lit, Patches& patches)
        : solids_(solids), tree_(tree), shading_(shading), outside_lit_(outside_lit), patches_(patches) {}

    void add_piece(SideId side, Ring ring) {
        if (const BrushId brush = solids_.sides[side].brush; brush != brush_) turn_to(brush);
        cut(side, ring);
    }

    void add_piece(SideId side, Ring ring, const Screens& screens) {
        std::vector<Winding> waiting{Winding(ring)};
        while (!waiting.empty()) {
            const Winding part = waiting.back();
            waiting.pop_back();
            if (const std::optional<Plane> middle = screens.across(side, part)) {
                waiting.resize(waiting.size() + 2);
                geometry::split(part, *middle, on_plane, waiting.end()[-2], waiting.back());
            } else {
                add_piece(side, part);
            }
        }
    }

private:
    // Most brushes stand in one zone, and then their pieces need not go down the tree at all. That does not
    // hold for a mesh, whose faces can be buried in structure.
    void turn_to(BrushId brush) {
        brush_ = brush;
        const bool is_slab = solids_.brushes[brush].shell != Shell::none;
        start_ = tree_.forks.root;
        if (is_slab || tree_.sole_zone(start_) == ZoneTree::several)
            start_ =
                tree_.forks.around(Box::around(solids_.corners_of(brush)).grown(geometry::tolerance::crack));
        sole_zone_ = is_slab ? ZoneTree::several : tree_.sole_zone(start_);
    }

    void cut(SideId side, Ring ring) {
        if (shading_.drawn[side] == 0) return add(side, ring, 0, {});
        if (const auto plane = cut_for_lightmap(side, ring)) return cut_by(*plane, side, ring);
        if (sole_zone_ != ZoneTree::several) {
            if (!is_zone(sole_zone_)) return add(side, ring, 0, {});
            return add(side, ring, flags_for(outside_lit_[sole_zone_] != 0), {&sole_zone_, 1});
        }

        Seen seen = seen_from(side, ring);
        if (zones_.empty()) {
            // The tree cannot resolve a film of solid on a face; look past it before giving the face up.
            Winding raised;
            for (const Vec3& point : ring)
                raised.push_back(point + solids_.plane(side).normal * geometry::tolerance::point_weld);
            seen = seen_from(side, raised);
        }
        if (Seen again; seen.is_mixed()) {
            if (const auto plane = cut_for_zones(start_, ring, solids_.plane(side).normal, again))
                return cut_by(*plane, side, ring);
        }
        const bool outside = seen.outside > seen.inside;
        std::erase_if(zones_, [&](ZoneId zone) { return (outside_lit_[zone] != 0) != outside; });
        if (zones_.empty()) return add(side, ring, 0, {});
        add(side, ring, flags_for(outside), zones_);
    }

    static bool is_zone(ZoneId zone) { return zone != no_zone && zone != in_structure; }
    static std::uint32_t flags_for(bool outside) {
        return outside ? Surface::drawn | Surface::outside_lit : Surface::drawn;
    }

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
        tree_.forks.each_part(start_, ring, solids_.plane(side).normal, on_plane,
                              [&](std::uint32_t number, Ring part) {
                                  const ZoneId zone = zone_of(number);
                                  if (!is_zone(zone)) return;
                                  count(number, part, seen);
                                  if (std::find(zones_.begin(), zones_.end(), zone) == zones_.end())
                                      zones_.push_back(zone);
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
        const Plane& plane = tree_.forks[from].plane;
        const auto [ahead, behind] = tree_.forks[from].children;
        const Lies lies = classify(ring, plane, on_plane);
        if (lies != Lies::across) {
            const bool in_front = lies == Lies::on ? dot(plane.normal, normal) > 0 : lies == Lies::front;
            return cut_for_zones(in_front ? ahead : behind, ring, normal, seen);
        }
        Winding front, back;
        geometry::split(ring, plane, on_plane, front, back);
        Seen here;
        for (const auto& [child, half] : {std::pair(ahead, &front), std::pair(behind, &back)}) {
            if (const auto deeper = cut_for_zones(child, *half, normal, here)) return deeper;
        }
        seen.inside += here.inside;
        seen.outside += here.outside;
        return here.is_mixed() ? std::optional(plane) : std::nullopt;
    }

    void count(std::uint32_t leaf_number, Ring part, Seen& seen) const {
        const ZoneId zone = zone_of(leaf_number);
        if (is_zone(zone)) (outside_lit_[zone] != 0 ? seen.outside : seen.inside) += geometry::area(part);
    }

    // Along a line of the grid, into as few parts as will fit.
    std::optional<Plane> cut_for_lightmap(SideId side, Ring ring) const {
        // One row is left for a corner that welding moves, and each part has a margin on both ends.
        constexpr std::uint32_t most = max_lightmap_side - 2, span = most - 2;
        const std::uint32_t lumel = shading_.brushes[solids_.sides[side].brush].lumel;
        const Vec3 size = Box::around(ring).size();
        if (std::max({size.x, size.y, size.z}) < (most - 3.0) * lumel) return std::nullopt;
        const LumelGrid grid = LumelGrid::over(ring, solids_.plane(side).normal, lumel);
        if (grid.height <= most) return std::nullopt;
        const std::int64_t parts = std::max<std::int64_t>(2, (grid.height - 2 + span - 1) / span);
        const std::int64_t line = grid.first_t + 1 + (grid.height - 2) * (parts / 2) / parts;
        return Plane{geometry::unit_axis(grid.axis_t), -static_cast<double>(line * grid.lumel)};
    }

    const Solids& solids_;
    const ZoneTree& tree_;
    const Shading& shading_;
    const Table<ZoneId, std::uint8_t>& outside_lit_;
    Patches& patches_;
    std::vector<ZoneId> zones_;

    std::optional<BrushId> brush_;
    Child start_{};  // The lowest node that holds all of that brush.
    ZoneId sole_zone_{};
};

// As in map2dif, a face is a null surface only if all of it is in sealed rooms. Its other patches there stay
// real, in no zone, and tell the engine that what stands on them is indoors.
void keep_faces_whole(const Solids& solids, std::vector<Patches>& batches) {
    std::vector<std::uint8_t> seen(solids.sides.size());
    for (const Patches& batch : batches) {
        for (const Patch& patch : batch.items) {
            if (patch.zones.count > 0) seen[index_of(patch.side)] = 1;
        }
    }
    for (Patches& batch : batches) {
        for (Patch& patch : batch.items) {
            if (seen[index_of(patch.side)] != 0) patch.flags |= Surface::drawn;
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
                                 const Table<ZoneId, std::uint8_t>& outside_lit, bool cut_at_screens) {
    const Pieces& pieces = bsp.pieces;
    std::optional<ZoneTree> tree;
    std::optional<Screens> screens;
    in_parallel(
        [&] {
            check_lumels(solids, pieces, shading);
            if (cut_at_screens) screens.emplace(solids, shading);
        },
        [&] {
            tree.emplace(Space{bsp.tree, solids.planes});
        });
    auto batches = in_batches(pieces.items.size(), pieces_per_task, [&](std::size_t first, std::size_t end) {
        Patches batch;
        batch.items.reserve(end - first);
        batch.corners.reserve(9 * (end - first) / 2);
        Cutter cutter(solids, *tree, shading, outside_lit, batch);
        for (const Piece& piece : std::span(pieces.items).subspan(first, end - first)) {
            if (screens && shading.drawn[piece.side] != 0) {
                cutter.add_piece(piece.side, pieces.ring(piece), *screens);
            } else {
                cutter.add_piece(piece.side, pieces.ring(piece));
            }
        }
        return batch;
    });
    keep_faces_whole(solids, batches);
    halve_lone_patch(batches);
    return batches;
}

}  // namespace difbuild::compile
