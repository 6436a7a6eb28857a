#include "compile/bsp/cells.h"

#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::rounding;

struct SectionFinder {
    const Forks& forks;
    std::vector<Plane>& planes;
    const std::function<void(const Fork&, Ring)>& visit;

    // Most forks are along the axes, and only shrink the box.
    void descend(Child at, const Box& box) {
        if (is_leaf(at)) return;
        const Fork& fork = forks[at];
        visit_section(fork, box);
        for (const bool is_front : {true, false}) {
            const Child child = fork.children[is_front ? 0 : 1];
            if (fork.axis == slanted) {
                planes.push_back(is_front ? fork.plane.flipped() : fork.plane);
                descend(child, box);
                planes.pop_back();
                continue;
            }
            const int axis = static_cast<int>(fork.axis);
            Box half = box;
            if (is_front) half.min[axis] = std::max(box.min[axis], -fork.plane.d);
            if (!is_front) half.max[axis] = std::min(box.max[axis], -fork.plane.d);
            if (half.min[axis] <= half.max[axis] + rounding) descend(child, half);
        }
    }

    void visit_section(const Fork& fork, const Box& box) const {
        Winding section = Winding::on(fork.plane, box);
        for (std::size_t i = planes.size(); i-- > 0;) {
            if (!section.clip(planes[i], rounding)) return;
        }
        if (section.clip(box, rounding)) visit(fork, section);
    }
};

// A polygon of a cell's boundary.
struct Face {
    Face(Ring ring, const Plane& on) : plane(&on) {
        Box box{ring[0], ring[0]};
        Vec3 twice, sum = ring[0];
        for (std::size_t i = 1; i < ring.size(); ++i) {
            twice += cross(ring[i] - ring[0], ring[i - 1] - ring[0]);
            sum += ring[i];
            box.add(ring[i]);
        }
        const double extent = length(box.size());
        area = std::abs(dot(twice, on.normal)) / 2;
        width = extent > 0 ? area / extent : 0;
        middle = sum * (1 / static_cast<double>(ring.size()));
    }

    Facet between(std::uint32_t front, std::uint32_t back) const { return {front, back, width, middle}; }

    const Plane* plane;
    double area;
    double width;
    Vec3 middle;
};

// Divides the facets of one plane into gates and the rest.
class Gater {
public:
    Gater(const Solids& solids, std::span<const SideId> portals, const Plane& plane)
        : solids_(solids), portals_(portals), plane_(plane) {
        for (std::uint32_t i = 0; i < portals.size(); ++i) {
            if (solids.planes[unflipped(solids.sides[portals[i]].plane)] == plane) on_plane_.push_back(i);
        }
    }

    // Only the portals on the plane from `next` on can cover any of it.
    void add(const Facet& facet, Ring ring, Openings& found, std::size_t next = 0) const {
        const auto facet_of = [&](Ring part) { return Face(part, plane_).between(facet.front, facet.back); };
        for (; next < on_plane_.size(); ++next) {
            const SideId portal = portals_[on_plane_[next]];
            const Ring outline = solids_.ring(portal);
            const auto edge = [&](std::size_t i) {
                return geometry::edge_plane(outline, i, solids_.plane(portal).normal);
            };
            Winding covered(ring);
            for (std::size_t i = 0; i < outline.size() && !covered.empty(); ++i)
                covered.clip(edge(i), rounding);
            if (covered.empty()) continue;

            found.gates.push_back({facet_of(covered), on_plane_[next], covered});
            Winding rest(ring), outside, inside;
            for (std::size_t i = 0; i < outline.size(); ++i) {
                if (classify(rest, edge(i), rounding) != Lies::across) continue;
                geometry::split(rest, edge(i), rounding, outside, inside);
                add(facet_of(outside), outside, found, next + 1);
                rest = inside;
            }
            return;
        }
        found.facets.push_back(facet);
    }

private:
    const Solids& solids_;
    std::span<const SideId> portals_;
    const Plane& plane_;
    std::vector<std::uint32_t> on_plane_;
};

struct CellFace {
    Face face;
    std::array<std::uint32_t, 2> cells;  // The second is `no_cell` on a wall.
};
constexpr std::uint32_t no_cell = ~0U;

// `origin` is near the cells, which keeps the sums exact enough for slivers.
void measure(const std::vector<CellFace>& faces, const Vec3& origin, std::vector<Cell>& cells) {
    const auto each_side = [&](const auto& visit) {
        for (const CellFace& one : faces) {
            visit(one.face, cells[one.cells[0]]);
            if (one.cells[1] != no_cell) visit(one.face, cells[one.cells[1]]);
        }
    };
    each_side([&](const Face& face, Cell& cell) {
        cell.area += face.area;
        cell.middle += (face.middle - origin) * face.area;
    });
    for (Cell& cell : cells) {
        if (cell.area > 0) cell.middle = origin + cell.middle / cell.area;
    }
    each_side([&](const Face& face, Cell& cell) {
        cell.volume += face.area * std::abs(face.plane->distance(cell.middle)) * (1.0 / 3);
    });
}

// Asking the brushes, and not the last piece on the way down, keeps a sliver from misleading a whole leaf.
void fill(const Solids& solids, const Hiders& brushes, Cell& cell) {
    if (cell.unbounded || cell.area == 0) return;
    // Brushes that all but touch have no pieces between them, and the middle may fall into that gap.
    constexpr double gap = geometry::tolerance::on_plane;
    const double slack = std::min(gap, cell.volume / std::max(cell.area, rounding));
    brushes.tree().any(Box{cell.middle, cell.middle}.grown(slack), [&](std::uint32_t brush) {
        if (!solids.contains(BrushId{brush}, cell.middle, slack / 2)) return false;
        const bool is_structural = solids.brushes.items[brush].role == Role::structural;
        cell.filling = is_structural ? Filling::structural : Filling::detail;
        return is_structural;
    });
}

bool is_open(const Cells& cells, std::uint32_t cell) {
    return cells.items[cell].filling != Filling::structural;
}

}  // namespace

void each_section(const Forks& forks, Bounds bounds, const std::function<void(const Fork&, Ring)>& visit) {
    SectionFinder{forks, bounds.planes, visit}.descend(forks.root, bounds.box);
}

Cells cells_within(const Solids& solids, const Hiders& brushes, const Forks& forks, const Bounds& bounds,
                   std::span<const Wall> walls, std::span<const SideId> portals) {
    Cells cells{std::vector<Cell>(forks.items.size() + 1)};
    Openings& openings = cells.openings;
    std::vector<CellFace> faces;
    faces.reserve(6 * cells.items.size());
    openings.facets.reserve(4 * cells.items.size());
    each_section(forks, bounds, [&](const Fork& fork, Ring section) {
        const Gater gater(solids, portals, fork.plane);
        const Vec3& normal = fork.plane.normal;
        forks.each_part(fork.children[0], section, normal, rounding, [&](std::uint32_t front, Ring part) {
            forks.each_part(fork.children[1], part, -normal, rounding, [&](std::uint32_t back, Ring ring) {
                faces.push_back({{ring, fork.plane}, {front, back}});
                gater.add(faces.back().face.between(front, back), ring, openings);
            });
        });
    });
    for (const Wall& wall : walls) {
        forks.each_part(forks.root, wall.ring, wall.plane.normal, rounding,
                        [&](std::uint32_t cell, Ring ring) {
                            faces.push_back({{ring, wall.plane}, {cell, no_cell}});
                            if (wall.is_outer) cells.items[cell].unbounded = true;
                        });
    }
    measure(faces, bounds.box.centre(), cells.items);
    for (Cell& cell : cells.items) fill(solids, brushes, cell);

    const auto is_shut = [&](const Facet& facet) {
        return !is_open(cells, facet.front) || !is_open(cells, facet.back);
    };
    std::erase_if(openings.facets, is_shut);
    std::erase_if(openings.gates, [&](const Gate& gate) { return is_shut(gate.facet); });
    openings.facets.shrink_to_fit();
    return cells;
}

Openings openings_between(const Solids& solids, DividedSpace front, DividedSpace back, const Plane& plane,
                          Ring seam, std::span<const SideId> portals) {
    Openings openings;
    const Gater gater(solids, portals, plane);
    front.forks.each_part(
        front.forks.root, seam, plane.normal, rounding, [&](std::uint32_t ahead, Ring part) {
            if (!is_open(front.cells, ahead)) return;
            back.forks.each_part(back.forks.root, part, -plane.normal, rounding,
                                 [&](std::uint32_t behind, Ring ring) {
                                     if (is_open(back.cells, behind))
                                         gater.add(Face(ring, plane).between(ahead, behind), ring, openings);
                                 });
        });
    return openings;
}

}  // namespace difbuild::compile
