#include "compile/split/branches.h"

#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;

// Far below what the tree was built with, so that its thinnest leaves stay.
constexpr double thinnest = geometry::tolerance::on_plane / 40;
// Around the brushes. All beyond is zone 0, whichever leaf it falls in.
constexpr double margin = 64;

// The space that a node or a leaf has within the part.
struct Cell {
    std::vector<Plane> planes;  // The seams come first, and then a box.
    geometry::Polyhedron shape;

    explicit Cell(std::vector<Plane> bounds)
        : planes(std::move(bounds)), shape(geometry::polyhedron_from(planes)) {}
    bool empty() const { return shape.corners.empty(); }
    Lies lies(const Plane& plane) const { return classify(shape.corners, plane, thinnest); }
};

class Pruner {
public:
    Pruner(const Tree& whole, const Seams& seams, const Seams& set_back, Solids& solids)
        : whole_(whole), seams_(seams), set_back_(set_back), solids_(solids) {
        result_.zones.emplace(ZoneId{0}, ZoneId{0});
    }

    Branches prune(const Box& box) {
        std::vector<Plane> planes = seams_;
        for (int axis = 0; axis < 3; ++axis) {
            planes.push_back(Plane::through(box.max, geometry::unit_axis(axis)));
            planes.push_back(Plane::through(box.min, -geometry::unit_axis(axis)));
        }
        const Cell all(planes);
        if (!all.empty()) result_.tree.root = bounded(seams_, [&] { return within(whole_.root, all); });
        return std::move(result_);
    }

private:
    // Nodes that send all in front of these planes to zone 0, and the rest to what `inside` adds.
    template <class Inside>
    Child bounded(std::span<const Plane> planes, const Inside& inside) {
        if (planes.empty()) return inside();
        const PlaneId plane = add_plane(solids_, planes[0]);
        const Child id = result_.tree.nodes.add({unflipped(plane), leaf(0), leaf(0)});
        const Child rest = bounded(planes.subspan(1), inside);
        (is_flipped(plane) ? result_.tree.nodes[id].front : result_.tree.nodes[id].back) = rest;
        return id;
    }

    template <class Front, class Back>
    Child fork(const Node& node, const Front& front, const Back& back) {
        const Child id = result_.tree.nodes.add(node);
        const Child in_front = front(), behind = back();
        if (in_front == behind) {
            result_.tree.nodes.items.pop_back();
            return behind;
        }
        result_.tree.nodes[id].front = in_front;
        result_.tree.nodes[id].back = behind;
        return id;
    }

    Child copy(Child from) {
        if (!is_leaf(from)) {
            const Node& node = whole_.nodes[from];
            return fork(
                node, [&] { return copy(node.front); }, [&] { return copy(node.back); });
        }
        const std::uint32_t number = number_of(from);
        if (is_solid(number)) {
            result_.solid_leaves.push_back(number & ~solid_mark);
            return leaf(solid_mark | static_cast<std::uint32_t>(result_.solid_leaves.size() - 1));
        }
        return zone_of(number) == no_zone ? from : leaf(index_of(own_zone(zone_of(number))));
    }

    ZoneId own_zone(ZoneId zone) {
        return result_.zones.try_emplace(zone, static_cast<ZoneId>(result_.zones.size())).first->second;
    }

    Cell behind(const Cell& cell, const Plane& plane) const {
        std::vector<Plane> planes;
        for (std::size_t i = 0; i < cell.planes.size(); ++i) {
            if (i < seams_.size() + 6 || cell.shape.faces[i].count > 0) planes.push_back(cell.planes[i]);
        }
        planes.push_back(plane);
        return Cell(std::move(planes));
    }

    Child within(Child from, const Cell& cell) {
        const auto is_clear_of = [&](const Plane& plane) {
            return cell.lies({plane.normal, plane.d + 2 * thinnest}) == Lies::back;
        };
        if (std::ranges::all_of(set_back_, is_clear_of)) return copy(from);
        while (!is_leaf(from)) {
            const Node& node = whole_.nodes[from];
            const Plane plane = solids_.planes[node.plane];
            Lies lies = cell.lies(plane);
            if (lies == Lies::across) {
                const Cell front = behind(cell, plane.flipped()), back = behind(cell, plane);
                if (!front.empty() && !back.empty())
                    return fork(
                        node, [&] { return within(node.front, front); },
                        [&] { return within(node.back, back); });
                lies = front.empty() ? Lies::back : Lies::front;
            }
            from = lies == Lies::front ? node.front : node.back;
        }
        const std::uint32_t number = number_of(from);
        if (is_solid(number)) return solid_leaf(from, cell);
        return number == 0 || zone_of(number) == no_zone ? from : inner_leaf(zone_of(number), cell);
    }

    Child solid_leaf(Child from, const Cell& cell) {
        const Child own = copy(from);
        for (std::size_t seam = 0; seam < seams_.size(); ++seam) {
            const Ring face = cell.shape.face(seam);
            if (!face.empty() && geometry::width(face) > geometry::tolerance::point_weld)
                result_.sections.push_back({seam, number_of(own) & ~solid_mark, {face.begin(), face.end()}});
        }
        return own;
    }

    Child inner_leaf(ZoneId zone, const Cell& cell) {
        std::vector<Plane> planes = cell.planes;
        std::ranges::copy(set_back_, planes.begin());
        const Cell inner(std::move(planes));
        if (inner.empty()) return leaf(0);
        const ZoneId own = own_zone(zone);
        std::vector<Plane> crossing;
        for (std::size_t seam = 0; seam < seams_.size(); ++seam) {
            if (inner.shape.face(seam).empty()) continue;
            result_.openings[{own, seam}].add(Box::around(inner.shape.face(seam)));
            if (cell.lies(set_back_[seam]) == Lies::across) crossing.push_back(set_back_[seam]);
        }
        return bounded(crossing, [&] { return leaf(index_of(own)); });
    }

    const Tree& whole_;
    const Seams& seams_;
    const Seams& set_back_;
    Solids& solids_;
    Branches result_;
};

}  // namespace

Branches cut_tree(const Tree& whole, const Box& box, const Seams& seams, const Seams& set_back,
                  Solids& solids) {
    return Pruner(whole, seams, set_back, solids).prune(box.grown(margin));
}

}  // namespace difbuild::compile
