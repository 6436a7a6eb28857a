#include "compile/mesh/graft.h"

#include <fmt/core.h>

#include <atomic>
#include <forward_list>

#include "base/threads/parallel.h"
#include "compile/mesh/enclosure.h"
#include "compile/mesh/shards.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;

// In map units. Narrower parts than these are not worth nodes: of a shard that has its front, whose solid
// then comes from beside it, and of one that a plane undercuts.
constexpr double least_strip = 0.7;
constexpr double least_undercut = 2;
constexpr std::size_t shards_per_task = 200;
// Space around the meshes, so that a solid that would run on for ever is seen to.
constexpr double margin = 4096;
// A surface needs about five nodes for each face. A heap of faces that all cross needs their number cubed.
constexpr std::size_t nodes_per_slab = 40;
constexpr std::size_t spare_nodes = 200'000;
// Well within any thread's stack, the engine's too.
constexpr int max_depth = 400;

// What is known on the way down.
struct Branch {
    Room room;
    Shards shards;
    int depth = 0;
    bool is_outside = false;  // No closed mesh encloses it.
};

class Grafter {
public:
    Grafter(const Solids& solids, const Tree& stock, std::size_t slabs, const DividerSettings& settings)
        : solids_(solids),
          stock_{stock, solids.planes},
          enclosure_(solids),
          max_nodes_(spare_nodes + nodes_per_slab * slabs),
          settings_(settings) {}

    // Appends the subtree that takes the place of the stock's to `nodes`.
    Child graft(Child from, Branch branch, std::vector<Node>& nodes) {
        branch.depth = 0;
        if (is_leaf(from)) {
            const bool stays = is_solid(number_of(from)) || branch.room.empty();
            return stays ? from : grow(number_of(from), std::move(branch), nodes);
        }
        const Node& node = stock_.tree.nodes[from];
        return fork(node.plane, std::move(branch), nodes,
                    [&](bool front, Branch half, std::vector<Node>& to) {
                        return graft(front ? node.front : node.back, std::move(half), to);
                    });
    }

private:
    Child grow(std::uint32_t zone, Branch branch, std::vector<Node>& nodes) {
        if (branch.room.empty()) return leaf(void_leaf);
        if (!branch.is_outside && std::ranges::all_of(branch.shards, &Shard::has_front)) {
            if (is_enclosed(branch.room)) return leaf(zone | solid_mark);
            branch.is_outside = true;
        }
        if (branch.shards.empty()) return leaf(zone);
        const std::optional<PlaneId> divider = choose_divider(solids_, branch.shards, branch.room, settings_);
        if (!divider) return leaf(zone | solid_mark);
        if (++node_count_ > max_nodes_ || branch.depth > max_depth) {
            throw Error(
                "too many faces of this mesh cross each other to build a BSP; remove those that lie inside "
                "others, or split the mesh into several interiors");
        }
        return fork(
            unflipped(*divider), std::move(branch), nodes,
            [&](bool, Branch half, std::vector<Node>& to) { return grow(zone, std::move(half), to); });
    }

    // No face passes through the room, so one point speaks for all of it.
    bool is_enclosed(const Room& room) const {
        if (enclosure_.box().empty()) return false;
        const Box box = enclosure_.box().grown(geometry::tolerance::ray_on_plane);
        return std::ranges::all_of(room.corners(),
                                   [&](const Vec3& corner) { return box.contains(corner); }) &&
               enclosure_.holds(room.some_point());
    }

    // A shard that lies on the plane goes to the side where its slab is. `cuts` holds the new rings.
    void deal(const Shards& shards, PlaneId id, Shards& front, Shards& back,
              std::forward_list<Winding>& cuts) const {
        const Plane& plane = stock_.plane(id);
        for (Shard shard : shards) {
            const bool is_own = unflipped(shard.front) == id;
            shard.has_front = shard.has_front || is_own;
            shard.has_back = shard.has_back || unflipped(shard.back) == id;
            Lies lies = is_own ? Lies::on : shard.lies(plane);
            // Rounding must not take a shard past its own rim, where nothing could ever bound it.
            const auto sides = solids_.brushes[shard.slab].sides.of(solids_.sides.items).subspan(2);
            const bool shuns_front = std::ranges::count(sides, id, &Side::plane) > 0;
            const bool shuns_back = std::ranges::count(sides, opposite(id), &Side::plane) > 0;
            const double cosine = dot(solids_.planes[shard.front].normal, plane.normal);
            if (lies == Lies::on && std::abs(cosine) > grazing_cosine) {
                // Rays cannot tell this plane from the shard's own.
                shard.has_front = true;
                lies = cosine > 0 ? Lies::back : Lies::front;
            } else if (lies == Lies::on) {
                const Vec3 inside = geometry::centre(shard.ring) - solids_.planes[shard.front].normal * 0.1;
                lies = !shuns_front && (shuns_back || plane.distance(inside) > 0) ? Lies::front : Lies::back;
            }
            Shard ahead = shard, behind = shard;
            bool goes_ahead = lies != Lies::back, goes_behind = lies != Lies::front;
            if (lies == Lies::across) {
                Winding &one = cuts.emplace_front(), &other = cuts.emplace_front();
                geometry::split(shard.ring, plane, shard_tolerance, one, other);
                ahead.set_ring(one);
                behind.set_ring(other);
                const bool ahead_is_less = ahead.area < behind.area;
                if (shard.has_front && geometry::width(ahead_is_less ? one : other) <= least_strip)
                    (ahead_is_less ? goes_ahead : goes_behind) = false;
            } else if (std::abs(cosine) > grazing_cosine && goes_ahead == (cosine > 0)) {
                const Plane shallow = cosine > 0 ? plane : plane.flipped();
                if (const Winding* part = undercut_part(shard, shallow, cuts)) {
                    (goes_ahead ? behind : ahead).set_ring(*part);
                    goes_ahead = goes_behind = true;
                }
            }
            if (goes_ahead && !shuns_front) front.push_back(ahead);
            if (goes_behind && !shuns_back) back.push_back(behind);
        }
    }

    // The part of a shard that lies so little in front of the plane that its solid must go on behind that.
    const Winding* undercut_part(const Shard& shard, const Plane& plane,
                                 std::forward_list<Winding>& cuts) const {
        const Plane raised{plane.normal, plane.d - least_depth};
        if (solids_.brushes[shard.slab].shell == Shell::outer || shard.has_back ||
            shard.lies(raised) == Lies::front)
            return nullptr;
        Winding& part = cuts.emplace_front(shard.ring);
        return part.clip(raised, 0) && geometry::width(part) > least_undercut ? &part : nullptr;
    }

    template <class Build>
    Child fork(PlaneId plane, Branch branch, std::vector<Node>& nodes, const Build& build) {
        Branch front{{}, {}, branch.depth + 1, branch.is_outside}, back = front;
        std::tie(front.room, back.room) = branch.room.split(stock_.plane(plane));
        std::forward_list<Winding> cuts;
        deal(branch.shards, plane, front.shards, back.shards, cuts);
        branch = {};

        const auto id = static_cast<std::uint32_t>(nodes.size());
        Node node = nodes.emplace_back(Node{plane});
        if (std::min(front.shards.size(), back.shards.size()) < shards_per_task) {
            node.front = build(true, std::move(front), nodes);
            node.back = build(false, std::move(back), nodes);
        } else {
            std::vector<Node> behind;
            in_parallel([&] { node.front = build(true, std::move(front), nodes); },
                        [&] { node.back = build(false, std::move(back), behind); });
            const auto shift = static_cast<std::uint32_t>(nodes.size());
            const auto shifted = [&](Child child) {
                return is_leaf(child) ? child : Child{index_of(child) + shift};
            };
            for (const Node& other : behind)
                nodes.push_back({other.plane, shifted(other.front), shifted(other.back)});
            node.back = shifted(node.back);
        }
        nodes[id] = node;
        return Child{id};
    }

    const Solids& solids_;
    Space stock_;
    Enclosure enclosure_;
    std::size_t max_nodes_;
    DividerSettings settings_;
    std::atomic<std::size_t> node_count_ = 0;
};

}  // namespace

Solids without_slabs(const Solids& solids) {
    const auto& brushes = solids.brushes.items;
    const auto slab = std::ranges::find_if(brushes, [](const Brush& b) { return b.shell != Shell::none; });
    if (slab == brushes.end()) return solids;
    const auto side = solids.sides.items.begin() + slab->sides.start;
    return {solids.planes,
            {solids.corners.begin(), solids.corners.begin() + side->corners.start},
            {{solids.sides.items.begin(), side}},
            {{brushes.begin(), slab}}};
}

void graft_slabs(const Solids& solids, bool exhaustive, Bsp& bsp) {
    Branch all{Room(Box::around(solids.corners).grown(margin))};
    const auto add_piece = [&](SideId side) {
        bsp.pieces.items.push_back({side, append_slice(bsp.pieces.corners, solids.ring(side))});
    };
    for (const BrushId slab : solids.brushes.ids()) {
        const Brush& brush = solids.brushes[slab];
        if (brush.shell == Shell::none) continue;
        const SideId front{brush.sides.start};
        all.shards.emplace_back(solids, slab, solids.ring(front));
        add_piece(front);
        if (brush.shell != Shell::outer) add_piece(SideId{brush.sides.start + 1});
    }
    Tree tree{.separators = bsp.tree.separators};
    double area = 0;
    for (const Shard& shard : all.shards) area += shard.area;
    const DividerSettings settings{exhaustive ? 4U : 1U, area / static_cast<double>(all.shards.size())};
    Grafter grafter(solids, bsp.tree, all.shards.size(), settings);
    tree.root = grafter.graft(bsp.tree.root, std::move(all), tree.nodes.items);
    bsp.tree = renumbered(tree, [](std::uint32_t number) { return number; });
}

}  // namespace difbuild::compile
