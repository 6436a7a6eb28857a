#include "compile/bsp/cells.h"

#include "base/threads/parallel.h"
#include "geometry/box_tree.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::rounding;

constexpr std::uint32_t nodes_per_task = 256;
constexpr std::size_t leaves_per_task = 512;
// Space around the brushes, so that the outside is one connected region.
constexpr double margin = 64;

Facet facet_of(std::uint32_t front, std::uint32_t back, PlaneId plane, Ring ring) {
    const double area = geometry::area(ring), extent = length(Box::around(ring).size());
    return {front, back, plane, area, extent > 0 ? area / extent : 0, geometry::centre(ring)};
}

class FacetFinder {
public:
    FacetFinder(const Solids& solids, const Pieces& pieces, const Tree& tree, const Box& box)
        : solids_(solids), space_{tree, solids.planes}, box_(box), parents_(tree.nodes.size()) {
        for (const Child id : tree.nodes.ids()) {
            for (const Child child : {tree.nodes[id].front, tree.nodes[id].back}) {
                if (!is_leaf(child)) parents_[index_of(child)] = id;
            }
        }
        for (const Piece& piece : pieces.items) {
            if (solids.role(piece.side) == Role::portal)
                portals_.emplace_back(unflipped(solids.sides[piece.side].plane), piece.side);
        }
        std::sort(portals_.begin(), portals_.end());
        portals_.erase(std::unique(portals_.begin(), portals_.end()), portals_.end());
    }

    void add_facets(Child id, Cells& found) const {
        const Node& node = space_.tree.nodes[id];
        const Vec3& normal = space_.plane(node.plane).normal;
        const Winding section = section_of(id);
        if (section.empty()) return;
        const auto first =
            std::lower_bound(portals_.begin(), portals_.end(), std::pair(node.plane, SideId{}));
        auto last = first;
        while (last != portals_.end() && last->first == node.plane) ++last;
        space_.each_part(node.front, section, normal, rounding, [&](std::uint32_t front, Ring part) {
            space_.each_part(node.back, part, -normal, rounding, [&](std::uint32_t back, Ring ring) {
                add_uncovered(facet_of(front, back, node.plane, ring), ring, {first, last}, found);
            });
        });
    }

private:
    using PortalOn = std::pair<PlaneId, SideId>;

    // The node's plane, within the space that it divides.
    Winding section_of(Child id) const {
        Winding section = Winding::on(space_.plane(space_.tree.nodes[id].plane), box_);
        for (Child at = id; at != space_.tree.root; at = parents_[index_of(at)]) {
            const Node& parent = space_.tree.nodes[parents_[index_of(at)]];
            if (!section.clip(space_.plane(parent.front == at ? opposite(parent.plane) : parent.plane),
                              rounding))
                return section;
        }
        section.clip(box_, rounding);
        return section;
    }

    void add_uncovered(const Facet& facet, Ring ring, std::span<const PortalOn> portals, Cells& found) const {
        for (; !portals.empty(); portals = portals.subspan(1)) {
            const SideId portal = portals[0].second;
            const Ring outline = solids_.ring(portal);
            const auto edge = [&](std::size_t i) {
                return geometry::edge_plane(outline, i, solids_.plane(portal).normal);
            };
            Winding covered(ring);
            for (std::size_t i = 0; i < outline.size() && !covered.empty(); ++i)
                covered.clip(edge(i), rounding);
            if (covered.empty()) continue;

            found.gates.push_back({facet_of(facet.front, facet.back, facet.plane, covered), portal, covered});
            Winding rest(ring), outside, inside;
            for (std::size_t i = 0; i < outline.size(); ++i) {
                if (classify(rest, edge(i), rounding) != Lies::across) continue;
                geometry::split(rest, edge(i), rounding, outside, inside);
                add_uncovered(facet_of(facet.front, facet.back, facet.plane, outside), outside,
                              portals.subspan(1), found);
                rest = inside;
            }
            return;
        }
        found.facets.push_back(facet);
    }

    const Solids& solids_;
    Space space_;
    Box box_;
    std::vector<Child> parents_;
    std::vector<PortalOn> portals_;
};

void measure(const Solids& solids, const Tree& tree, const Box& box, Cells& result) {
    const Space space{tree, solids.planes};
    std::vector<Cell>& cells = result.cells;
    const auto add_face = [&](Cell& cell, double area, const Vec3& middle) {
        cell.area += area;
        cell.middle += (middle - box.min) * area;
    };
    const auto each_facet = [&](const auto& visit) {
        for (const Facet& facet : result.facets) visit(facet);
        for (const Gate& gate : result.gates) visit(gate.facet);
    };
    each_facet([&](const Facet& facet) {
        add_face(cells[facet.front], facet.area, facet.middle);
        add_face(cells[facet.back], facet.area, facet.middle);
    });
    for (int axis = 0; axis < 3; ++axis) {
        for (const Vec3& corner : {box.min, box.max}) {
            const Winding wall = Winding::on(Plane::through(corner, geometry::unit_axis(axis)), box);
            space.each_part(tree.root, wall, box.centre() - corner, rounding,
                            [&](std::uint32_t i, Ring part) {
                                add_face(cells[i], geometry::area(part), geometry::centre(part));
                                cells[i].unbounded = true;
                            });
        }
    }
    for (Cell& cell : cells) {
        if (cell.area > 0) cell.middle = box.min + cell.middle / cell.area;
    }
    each_facet([&](const Facet& facet) {
        for (Cell* cell : {&cells[facet.front], &cells[facet.back]})
            cell->volume += facet.area * std::abs(space.plane(facet.plane).distance(cell->middle)) / 3;
    });
}

// Asking the brushes, and not the last piece on the way down, keeps a sliver from misleading a whole leaf.
void fill(const Solids& solids, std::vector<Cell>& cells) {
    const geometry::BoxTree brushes(solids.brush_boxes());
    parallel_for(cells.size(), leaves_per_task, [&](std::size_t i) {
        Cell& cell = cells[i];
        if (cell.unbounded) return;
        // Brushes that all but touch have no pieces between them, and the middle may fall into that gap.
        constexpr double gap = geometry::tolerance::on_plane;
        const double slack = std::min(gap, cell.volume / std::max(cell.area, rounding));
        brushes.any(Box{cell.middle, cell.middle}.grown(slack), [&](std::uint32_t brush) {
            const Role role = solids.brushes.items[brush].role;
            if (role == Role::portal || !solids.contains(BrushId{brush}, cell.middle, slack / 2))
                return false;
            cell.filling = role == Role::structural ? Filling::structural : Filling::detail;
            return role == Role::structural;
        });
    });
}

}  // namespace

Cells cells_of(const Solids& solids, const Pieces& pieces, const Tree& tree) {
    const Box box = (solids.corners.empty() ? Box{{}, {}} : Box::around(solids.corners)).grown(margin);
    const FacetFinder finder(solids, pieces, tree, box);
    std::vector<Cells> batches((tree.nodes.size() + nodes_per_task - 1) / nodes_per_task);
    parallel_for(batches.size(), 1, [&](std::size_t batch) {
        const std::uint32_t end = std::min<std::size_t>(tree.nodes.size(), (batch + 1) * nodes_per_task);
        for (std::uint32_t i = batch * nodes_per_task; i < end; ++i)
            finder.add_facets(Child{i}, batches[batch]);
    });

    Cells result;
    std::size_t facets = 0;
    for (const Cells& batch : batches) facets += batch.facets.size();
    result.facets.reserve(facets);
    for (Cells& batch : batches) {
        append_slice(result.facets, batch.facets);
        append_slice(result.gates, batch.gates);
        batch = {};
    }
    result.cells.resize(tree.nodes.size() + 1);
    measure(solids, tree, box, result);
    fill(solids, result.cells);
    return result;
}

}  // namespace difbuild::compile
