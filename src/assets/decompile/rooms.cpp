#include "assets/decompile/rooms.h"

#include <numeric>

#include "formats/dif/queries.h"
#include "geometry/tolerance.h"

namespace difbuild::decompile {
namespace {

using geometry::tolerance::crack;
using geometry::tolerance::on_plane;

constexpr double margin = 64;

// Joins the BSP's leaves wherever one can pass between them. A leaf goes by its slot: twice its node's
// number, plus 1 at the back.
class Flood {
public:
    Flood(const dif::Interior& level, Effort& effort)
        : level_(level), effort_(effort), outside_(2 * level.nodes.size()), sets_(outside_ + 1) {
        std::iota(sets_.begin(), sets_.end(), 0);
    }

    // False if the nodes are no tree, or if a leaf shows that the file's compiler dropped sealed rooms
    // itself.
    bool run() {
        parents_.assign(level_.nodes.size(), outside_);
        for (std::uint32_t slot = 0; slot < outside_; ++slot) {
            const std::uint32_t node = child(slot);
            if (node == (dif::leaf_bit | dif::dead_zone)) return false;
            if ((node & dif::leaf_bit) != 0) continue;
            if (node == 0 || parents_[node] != outside_) return false;
            parents_[node] = slot;
        }
        for (const dif::Node& node : level_.nodes) {
            const std::optional<Plane> plane = to_map(dif::plane_of(level_, node.plane));
            if (!plane) return false;
            planes_.push_back(*plane);
        }
        for (const dif::Vec& point : level_.points) {
            if (is_in_world(to_map(point))) bounds_.add(to_map(point));
        }
        if (bounds_.empty() || planes_.empty()) return false;
        for (std::vector<std::uint32_t> stack{0}; !stack.empty();) {
            const std::uint32_t node = stack.back();
            stack.pop_back();
            join_across(node);
            for (const std::uint32_t next : {child(2 * node), child(2 * node + 1)}) {
                if ((next & dif::leaf_bit) == 0) stack.push_back(next);
            }
        }
        return true;
    }

    bool is_sealed(const Vec3& point) {
        std::uint32_t slot = 0;
        for (std::uint32_t node = 0; (node & dif::leaf_bit) == 0; node = child(slot)) {
            effort_.spend(1);
            slot = 2 * node + (planes_[node].distance(point) >= 0 ? 0 : 1);
        }
        return (child(slot) & dif::solid_bit) == 0 && set_of(slot) != set_of(outside_);
    }

private:
    std::uint32_t child(std::uint32_t slot) const {
        return slot % 2 == 0 ? level_.nodes[slot / 2].front : level_.nodes[slot / 2].back;
    }

    // Detail seals nothing. The structural surface that it stands on may be listed in its leaf too.
    bool is_passable(std::uint32_t leaf) const {
        if ((leaf & dif::solid_bit) == 0) return true;
        const dif::Run run = level_.solid_leaves[leaf & ~(dif::leaf_bit | dif::solid_bit)];
        effort_.spend(run.count);
        for (std::uint32_t i = 0; i < run.count; ++i) {
            const dif::SurfaceRef surface = level_.leaf_surfaces[run.start + i];
            const std::uint32_t index = surface & ~dif::vehicle_surface_bits;
            const auto flags = (surface & dif::null_surface_bit) == 0 ? level_.surfaces[index].flags
                                                                      : level_.null_surfaces[index].flags;
            if ((flags & dif::surface_detail) != 0) return true;
        }
        return false;
    }

    // The passable leaves below this slot, each with the part of the polygon that it touches.
    std::vector<std::pair<std::uint32_t, Winding>> leaves_under(std::uint32_t top,
                                                                const Winding& polygon) const {
        const Vec3 inward = planes_[top / 2].normal * (top % 2 == 0 ? 1 : -1);
        std::vector<std::pair<std::uint32_t, Winding>> leaves, stack{{top, polygon}};
        while (!stack.empty()) {
            const auto [slot, part] = stack.back();
            stack.pop_back();
            effort_.spend(part.size());
            const std::uint32_t node = child(slot);
            if ((node & dif::leaf_bit) != 0) {
                if (width(part) >= crack && is_passable(node)) leaves.emplace_back(slot, part);
                continue;
            }
            const Lies lies = classify(part, planes_[node], on_plane);
            if (lies == Lies::across) {
                Winding front, back;
                split(part, planes_[node], on_plane, front, back);
                stack.insert(stack.end(), {{2 * node, front}, {2 * node + 1, back}});
            } else {
                const bool in_front =
                    lies == Lies::on ? dot(planes_[node].normal, inward) > 0 : lies == Lies::front;
                stack.emplace_back(2 * node + (in_front ? 0 : 1), part);
            }
        }
        return leaves;
    }

    void join_across(std::uint32_t node) {
        const Box world = bounds_.grown(margin);
        Winding polygon = Winding::on(planes_[node], world);
        polygon.clip(world, on_plane);
        for (std::uint32_t slot = parents_[node]; slot != outside_ && !polygon.empty();
             slot = parents_[slot / 2]) {
            effort_.spend(polygon.size());
            polygon.clip(slot % 2 == 0 ? planes_[slot / 2].flipped() : planes_[slot / 2], on_plane);
        }
        if (polygon.empty()) return;
        const auto is_outside = [&](const Vec3& point) { return !bounds_.grown(margin / 2).contains(point); };
        for (const auto& [front, part] : leaves_under(2 * node, polygon)) {
            if (std::ranges::any_of(part, is_outside)) join(front, outside_);
            for (const auto& behind : leaves_under(2 * node + 1, part)) join(front, behind.first);
        }
    }

    std::uint32_t set_of(std::uint32_t slot) {
        while (sets_[slot] != slot) slot = sets_[slot] = sets_[sets_[slot]];
        return slot;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t joint = set_of(b);
        sets_[set_of(a)] = joint;
    }

    const dif::Interior& level_;
    Effort& effort_;
    std::uint32_t outside_;  // One past the last slot.
    std::vector<std::uint32_t> sets_;
    std::vector<std::uint32_t> parents_;  // By node, the slot that holds it.
    std::vector<Plane> planes_;           // By node.
    Box bounds_;
};

}  // namespace

bool draws_sealed_room(const dif::Interior& level, Effort& effort) {
    const std::vector<dif::Zone>& zones = level.zoning.zones;
    if (zones.size() > 1) {
        return std::any_of(zones.begin() + 1, zones.end(), [](const dif::Zone& zone) {
            return zone.portals.count == 0 && zone.surfaces.count > 0;
        });
    }
    Flood flood(level, effort);
    if (!flood.run()) return false;
    // Smaller surfaces lie in the cracks between brushes.
    constexpr double least_width = 4;
    return std::ranges::any_of(level.zoning.surfaces, [&](std::uint16_t index) {
        const dif::Surface& surface = level.surfaces[index];
        effort.spend(surface.winding.count + 1);
        std::vector<Vec3> ring;
        for (const dif::Vec& point : dif::ring_of(level, surface)) ring.push_back(to_map(point));
        const std::optional<Plane> plane = to_map(dif::plane_of(level, surface.plane));
        return plane && (surface.flags & dif::surface_detail) == 0 && geometry::width(ring) >= least_width &&
               flood.is_sealed(geometry::centre(ring) + plane->normal);
    });
}

}  // namespace difbuild::decompile
