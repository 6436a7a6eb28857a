#include "compile/bsp/zones.h"

#include <fmt/core.h>

#include <map>
#include <tuple>

#include "compile/units.h"
#include "formats/dif/limits.h"
#include "geometry/merge.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::crack;

// Sets of cells that are joined without passing a structural brush or a portal.
class Regions {
public:
    explicit Regions(const Cells& cells) : regions_(cells.items.size()) {
        for (std::uint32_t i = 0; i < regions_.size(); ++i) {
            const Cell& cell = cells.items[i];
            regions_[i] = {i, cell.volume, cell.unbounded || cell.volume > cell.area * crack / 2};
        }
        for (std::uint32_t i = 0; i < regions_.size(); ++i) {
            if (!cells.items[i].unbounded) continue;
            if (!outside_) outside_ = i;
            join(*outside_, i);
        }
        std::vector<const Facet*> narrow;
        for (const Facet& facet : cells.openings.facets) {
            if (facet.width >= crack) {
                join(facet.front, facet.back);
            } else {
                narrow.push_back(&facet);
            }
        }
        // A crack belongs to one of the rooms that it reaches, and does not join them.
        std::stable_sort(narrow.begin(), narrow.end(),
                         [](const Facet* a, const Facet* b) { return a->width > b->width; });
        for (const Facet* facet : narrow) {
            if (!is_roomy(of(facet->front)) || !is_roomy(of(facet->back))) join(facet->front, facet->back);
        }
    }

    // A region goes by its first cell.
    std::uint32_t of(std::uint32_t cell) {
        while (regions_[cell].parent != cell)
            cell = regions_[cell].parent = regions_[regions_[cell].parent].parent;
        return cell;
    }
    std::uint32_t outside() { return of(outside_.value_or(0)); }
    double volume(std::uint32_t region) const { return regions_[region].volume; }
    bool is_roomy(std::uint32_t region) const { return regions_[region].roomy; }

private:
    struct Region {
        std::uint32_t parent = 0;
        double volume = 0;
        bool roomy = false;  // Somewhere thicker than a crack.
    };

    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t one = of(a), other = of(b);
        const std::uint32_t first = std::min(one, other), second = std::max(one, other);
        if (first == second) return;
        regions_[second].parent = first;
        regions_[first].volume += regions_[second].volume;
        regions_[first].roomy = regions_[first].roomy || regions_[second].roomy;
    }

    std::vector<Region> regions_;
    std::optional<std::uint32_t> outside_;
};

// The shortest way, in cells, from the gate's front to its back.
std::vector<Vec3> way_around(const Cells& cells, const Facet& gate) {
    std::vector<std::vector<const Facet*>> exits(cells.items.size());
    for (const Facet& facet : cells.openings.facets) {
        if (facet.width < crack) continue;
        exits[facet.front].push_back(&facet);
        exits[facet.back].push_back(&facet);
    }
    const auto beyond = [](const Facet& facet, std::uint32_t cell) {
        return facet.front == cell ? facet.back : facet.front;
    };
    std::vector<const Facet*> entered_by(cells.items.size());
    entered_by[gate.back] = &gate;
    std::vector<std::uint32_t> queue{gate.back};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (const Facet* exit : exits[queue[i]]) {
            const std::uint32_t next = beyond(*exit, queue[i]);
            if (entered_by[next] != nullptr) continue;
            entered_by[next] = exit;
            queue.push_back(next);
        }
    }
    if (entered_by[gate.front] == nullptr) return {};
    std::vector<Vec3> way{gate.middle};
    for (std::uint32_t at = gate.front;; at = beyond(*entered_by[at], at)) {
        way.insert(way.end(), {cells.items[at].middle, entered_by[at]->middle});
        if (at == gate.back) return way;
    }
}

class Zoner {
public:
    Zoner(const Solids& solids, const Division& division)
        : solids_(solids),
          cells_(division.cells),
          portals_(division.portals),
          regions_(cells_),
          of_region_(cells_.items.size(), no_zone) {
        of_region_[regions_.outside()] = ZoneId{0};
    }

    void add_portals(Diagnostics& diagnostics) {
        std::vector<const Gate*> gates;
        for (const Gate& gate : cells_.openings.gates) {
            const bool between_rooms = regions_.is_roomy(regions_.of(gate.facet.front)) &&
                                       regions_.is_roomy(regions_.of(gate.facet.back));
            if (between_rooms) gates.push_back(&gate);
        }
        std::stable_sort(gates.begin(), gates.end(),
                         [](const Gate* a, const Gate* b) { return a->portal < b->portal; });
        auto first = gates.begin();
        for (const BrushId brush : solids_.brushes.ids()) {
            if (solids_.brushes[brush].role != Role::portal) continue;
            const auto last = std::find_if(first, gates.end(), [&](const Gate* gate) {
                return solids_.sides[portals_[gate->portal]].brush != brush;
            });
            if (!add_portal({first, last})) warn_of_portal(brush, {first, last}, diagnostics);
            first = last;
        }
    }

    void keep_sealed_rooms() {
        std::vector<std::uint32_t> rooms;
        for (std::uint32_t i = 0; i < of_region_.size(); ++i) {
            if (cells_.items[i].filling != Filling::structural && regions_.of(i) == i &&
                regions_.is_roomy(i) && of_region_[i] == no_zone)
                rooms.push_back(i);
        }
        std::stable_sort(rooms.begin(), rooms.end(), [&](std::uint32_t a, std::uint32_t b) {
            return regions_.volume(a) > regions_.volume(b);
        });
        for (std::size_t i = 0; i < rooms.size(); ++i) {
            if (i == 0 || zones_.count < dif::max_zones) ++zones_.count;
            of_region_[rooms[i]] = ZoneId{zones_.count - 1};
        }
    }

    Zones finish() {
        zones_.of_cell.reserve(of_region_.size());
        for (std::uint32_t i = 0; i < of_region_.size(); ++i)
            zones_.of_cell.push_back(of_region_[regions_.of(i)]);
        return std::move(zones_);
    }

private:
    ZoneId claim(std::uint32_t cell) {
        ZoneId& zone = of_region_[regions_.of(cell)];
        if (zone == no_zone) zone = ZoneId{zones_.count++};
        return zone;
    }

    // One record for each pair of zones that the portal's gates lie between. False if there is none.
    bool add_portal(std::span<const Gate* const> gates) {
        std::map<std::pair<ZoneId, ZoneId>, std::vector<Vec3>> openings;
        for (const Gate* gate : gates) {
            ZoneId front = claim(gate->facet.front), back = claim(gate->facet.back);
            if (is_flipped(solids_.sides[portals_[gate->portal]].plane)) std::swap(front, back);
            if (front != back) append_slice(openings[{front, back}], gate->ring);
        }
        const std::size_t before = zones_.portals.size();
        for (const auto& [zones, points] : openings) {
            const SideId side = portals_[gates[0]->portal];
            const Winding hull = geometry::convex_hull(points, solids_.plane(side).normal);
            if (hull.empty()) continue;
            const Ring outline = hull.size() <= dif::max_portal_points ? Ring(hull) : solids_.ring(side);
            zones_.portals.push_back({side, zones.first, zones.second, {outline.begin(), outline.end()}});
        }
        return zones_.portals.size() > before;
    }

    void warn_of_portal(BrushId brush, std::span<const Gate* const> gates, Diagnostics& diagnostics) {
        const std::string at = position_text(geometry::centre(solids_.corners_of(brush)));
        std::string message = fmt::format(
            "the portal at {} is buried, or lies on a wall or another portal, and is left out; move it into "
            "an opening",
            at);
        if (!gates.empty()) {
            message = fmt::format(
                "the portal at {} seals nothing; make it fill its opening, and close or portal every other "
                "way into the room",
                at);
            const auto widest = std::max_element(
                gates.begin(), gates.end(),
                [](const Gate* a, const Gate* b) { return a->facet.width < b->facet.width; });
            if (zones_.leak.empty()) zones_.leak = way_around(cells_, (*widest)->facet);
        }
        diagnostics.warning_at(anchor("brush", index_of(brush)), message,
                               gates.empty() ? "buried portal" : "leaking portal");
    }

    const Solids& solids_;
    const Cells& cells_;
    const std::vector<SideId>& portals_;
    Regions regions_;
    std::vector<ZoneId> of_region_;
    Zones zones_;
};

}  // namespace

Zones find_zones(const Solids& solids, const Division& division, bool keep_sealed_rooms,
                 Diagnostics& diagnostics) {
    Zoner zoner(solids, division);
    zoner.add_portals(diagnostics);
    if (keep_sealed_rooms) zoner.keep_sealed_rooms();
    return zoner.finish();
}

}  // namespace difbuild::compile
