#include "compile/bsp/division.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "base/threads/parallel.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;
using geometry::tolerance::rounding;

constexpr std::size_t seams_per_task = 16;

// With space around the brushes, so that the outside is one connected region. Its sides are on a coarse grid,
// since every limb that reaches one depends on where it is.
Box world_around(const Solids& solids, const Hiders& brushes) {
    constexpr double margin = 64, step = 256;
    Box box;
    for (const BrushId brush : solids.brushes.ids()) box.add(brushes.box(brush));
    box = (box.empty() ? Box{{}, {}} : box).grown(margin);
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = std::floor(box.min[axis] / step) * step;
        box.max[axis] = std::ceil(box.max[axis] / step) * step;
    }
    return box;
}

// The portals that are not wholly buried, to be found by where they are.
class Portals {
public:
    Portals(const Solids& solids, const Pieces& pieces)
        : solids_(solids), all_(exposed(solids, pieces)), tree_(boxes()) {}

    const std::vector<SideId>& all() const { return all_; }

    std::vector<SideId> touching(const Box& box) const {
        std::vector<SideId> found;
        tree_.each(box.grown(on_plane), [&](std::uint32_t i) { found.push_back(all_[i]); });
        std::sort(found.begin(), found.end());
        return found;
    }

    void describe(const std::vector<SideId>& some, Digest& digest) const {
        digest.add(some.size());
        for (const SideId portal : some) {
            digest.add(solids_.plane(portal));
            digest.add_all(solids_.ring(portal));
        }
    }

private:
    static std::vector<SideId> exposed(const Solids& solids, const Pieces& pieces) {
        std::vector<SideId> sides;
        for (const Piece& piece : pieces.items) {
            if (solids.role(piece.side) == Role::portal && (sides.empty() || sides.back() != piece.side))
                sides.push_back(piece.side);
        }
        return sides;
    }

    std::vector<Box> boxes() const {
        std::vector<Box> boxes;
        boxes.reserve(all_.size());
        for (const SideId side : all_) boxes.push_back(Box::around(solids_.ring(side)));
        return boxes;
    }

    const Solids& solids_;
    std::vector<SideId> all_;
    geometry::BoxTree tree_;
};

struct PlaneHash {
    std::size_t operator()(const Plane& plane) const {
        // Adding zero turns -0 into 0, which it equals.
        const double sum =
            plane.normal.x + 3.1 * plane.normal.y + 7.3 * plane.normal.z + 11.7 * plane.d + 0.0;
        return std::bit_cast<std::uint64_t>(sum);
    }
};

// A leaf of the trunk, where a limb grows.
struct Site {
    std::vector<Wall> walls;
    std::vector<SideId> portals;
    Hash key;
    std::shared_ptr<const Limb> limb;
    std::uint32_t first_cell = 0;
};

// A polygon where two sites meet.
struct Seam {
    const Plane* plane;
    Winding ring;
    const Site* front;
    const Site* back;
    std::vector<SideId> portals;
    std::shared_ptr<const Openings> openings;
};

class Divider {
public:
    Divider(const Solids& solids, const Hiders& brushes, const Pieces& pieces,
            const SplitterSettings& settings, BspMemo* memo)
        : solids_(solids),
          brushes_(brushes),
          pieces_(pieces),
          settings_(settings),
          memo_(memo),
          portals_(solids, pieces),
          polygons_(polygons_of(solids, pieces)),
          trunk_(grow_trunk(solids, pieces, polygons_, settings)),
          top_(trunk_.partition.forks),
          sites_(trunk_.limbs.size()) {}

    Division divide() {
        lay_out();
        parallel_for(sites_.size(), 1, [&](std::size_t i) { grow(static_cast<std::uint32_t>(i)); });
        parallel_for(seams_.size(), seams_per_task, [&](std::size_t i) { open(seams_[i]); });

        Division division{.avoided_grazing = trunk_.partition.avoided_grazing, .portals = portals_.all()};
        for (Site& site : sites_) {
            site.first_cell = cell_count_;
            cell_count_ += static_cast<std::uint32_t>(site.limb->cells.items.size());
            division.avoided_grazing = division.avoided_grazing || site.limb->partition.avoided_grazing;
        }
        in_parallel([&] { division.tree = joined_tree(); }, [&] { division.cells = joined_cells(); });
        return division;
    }

private:
    // Finds the sites' walls, and the seams.
    void lay_out() {
        const Box world = world_around(solids_, brushes_);
        const auto add_walls = [&](Child from, const Plane& plane, Ring ring, bool is_outer) {
            top_.each_part(from, ring, plane.normal, rounding, [&](std::uint32_t site, Ring part) {
                sites_[site].walls.push_back({plane, Winding(part), is_outer});
            });
        };
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 up = geometry::unit_axis(axis);
            for (const Plane& plane : {Plane::through(world.min, up), Plane::through(world.max, -up)})
                add_walls(top_.root, plane, Winding::on(plane, world), true);
        }
        each_section(top_, {world}, [&](const Fork& fork, Ring section) {
            const Vec3& normal = fork.plane.normal;
            add_walls(fork.children[0], fork.plane, section, false);
            add_walls(fork.children[1], fork.plane.flipped(), section, false);
            top_.each_part(fork.children[0], section, normal, rounding, [&](std::uint32_t front, Ring part) {
                top_.each_part(fork.children[1], part, -normal, rounding, [&](std::uint32_t back, Ring ring) {
                    seams_.push_back({&fork.plane, Winding(ring), &sites_[front], &sites_[back]});
                });
            });
        });

        parents_.resize(top_.items.size() + sites_.size());
        for (std::uint32_t i = 0; i < top_.items.size(); ++i) {
            for (const Child child : top_.items[i].children) parents_[slot_of(child)] = Child{i};
        }
    }

    std::size_t slot_of(Child child) const {
        return is_leaf(child) ? top_.items.size() + number_of(child) : index_of(child);
    }

    // The planes come from the trunk and not from the walls, since a sliver of space can lack a wall.
    Bounds bounds_of(std::uint32_t site) const {
        Bounds bounds;
        for (const Wall& wall : sites_[site].walls) bounds.box.add(Box::around(wall.ring));
        for (Child at = leaf(site); at != top_.root; at = parents_[slot_of(at)]) {
            const Fork& fork = top_[parents_[slot_of(at)]];
            const Plane plane = fork.children[0] == at ? fork.plane.flipped() : fork.plane;
            const auto farthest = [&](int axis) {
                return (plane.normal[axis] > 0 ? bounds.box.max : bounds.box.min)[axis];
            };
            if (fork.axis == slanted && plane.distance({farthest(0), farthest(1), farthest(2)}) > 0)
                bounds.planes.push_back(plane);
        }
        std::reverse(bounds.planes.begin(), bounds.planes.end());
        return bounds;
    }

    void grow(std::uint32_t number) {
        Site& site = sites_[number];
        if (site.walls.empty()) {
            site.limb = std::make_shared<const Limb>(Limb{{}, {{Cell{}}}});
            return;
        }
        const Bounds bounds = bounds_of(number);
        site.portals = portals_.touching(bounds.box);
        const auto make = [&] {
            Limb limb{grow_limb(solids_, pieces_, trunk_.limbs[number], settings_)};
            limb.cells =
                cells_within(solids_, brushes_, limb.partition.forks, bounds, site.walls, site.portals);
            return limb;
        };
        if (memo_ != nullptr) site.key = key_of(site, bounds, trunk_.limbs[number]);
        site.limb =
            memo_ != nullptr ? memo_->limbs.get(site.key, make) : std::make_shared<const Limb>(make());
    }

    Hash key_of(const Site& site, const Bounds& bounds, Polygons polygons) const {
        Digest digest;
        digest.add(settings_.exhaustive, settings_.avoid_grazing, polygons.size(), site.walls.size());
        for (const Polygon* polygon : polygons) {
            // Separators stand on the edges of the whole piece, and may be other sides of its brush.
            const SideId side = polygon->piece->side;
            const BrushId brush = solids_.sides[side].brush;
            const Ring whole = pieces_.ring(*polygon->piece);
            const bool is_cut = polygon->ring.data() != whole.data();
            digest.add(memo_->brushes[brush], index_of(side) - solids_.brushes[brush].sides.start, is_cut);
            digest.add_all(whole);
            if (is_cut) digest.add_all(polygon->ring);
        }
        for (const Wall& wall : site.walls) {
            digest.add(wall.plane, wall.is_outer);
            digest.add_all(Ring(wall.ring));
        }
        digest.add_all(bounds.planes);
        portals_.describe(site.portals, digest);
        // Any of these brushes may fill a cell. Their order does not matter, so a sum will do.
        Hash sum;
        brushes_.tree().each(bounds.box.grown(2 * on_plane), [&](std::uint32_t brush) {
            sum.low += memo_->brushes.items[brush].low;
            sum.high += memo_->brushes.items[brush].high;
        });
        digest.add(sum);
        return digest.finish();
    }

    void open(Seam& seam) const {
        seam.portals = portals_.touching(Box::around(seam.ring));
        const auto describe = [&](Digest& digest) {
            digest.add(seam.front->key, seam.back->key, *seam.plane);
            digest.add_all(Ring(seam.ring));
            portals_.describe(seam.portals, digest);
        };
        const Limb &front = *seam.front->limb, &back = *seam.back->limb;
        seam.openings = recall(memo_ != nullptr ? &memo_->seams : nullptr, describe, [&] {
            return openings_between(solids_, {front.partition.forks, front.cells},
                                    {back.partition.forks, back.cells}, *seam.plane, seam.ring, seam.portals);
        });
    }

    Tree joined_tree() const {
        Tree tree;
        tree.nodes.items.reserve(cell_count_);
        boost::unordered_flat_map<Plane, PlaneId, PlaneHash> ids(solids_.planes.size());
        for (std::uint32_t i = 0; i < solids_.planes.size(); i += 2)
            ids.emplace(solids_.planes.items[i], PlaneId{i});
        const auto id_of = [&](const Plane& plane) {
            const auto next = static_cast<std::uint32_t>(solids_.planes.size() + tree.separators.size());
            const auto [entry, is_new] = ids.try_emplace(plane, PlaneId{next});
            if (is_new) tree.separators.insert(tree.separators.end(), {plane, plane.flipped()});
            return entry->second;
        };
        const auto add_limb = [&](const Site& site) {
            const auto shifted = [&, nodes = tree.nodes.size()](Child child) {
                return Child{index_of(child) + (is_leaf(child) ? site.first_cell : nodes)};
            };
            const Forks& forks = site.limb->partition.forks;
            for (const Fork& fork : forks.items)
                tree.nodes.add({id_of(fork.plane), shifted(fork.children[0]), shifted(fork.children[1])});
            return shifted(forks.root);
        };
        const auto add = [&](const auto& self, Child from) -> Child {
            if (is_leaf(from)) return add_limb(sites_[number_of(from)]);
            const Fork& fork = top_[from];
            const Child id = tree.nodes.add({});
            const Node node{id_of(fork.plane), self(self, fork.children[0]), self(self, fork.children[1])};
            tree.nodes[id] = node;
            return id;
        };
        tree.root = add(add, top_.root);
        return tree;
    }

    Cells joined_cells() const {
        Cells cells;
        std::size_t facets = 0;
        for (const Site& site : sites_) facets += site.limb->cells.openings.facets.size();
        for (const Seam& seam : seams_) facets += seam.openings->facets.size();
        cells.items.reserve(cell_count_);
        cells.openings.facets.reserve(facets);
        const auto add = [&](const Openings& openings, const Site& front, const Site& back,
                             const std::vector<SideId>& portals) {
            const auto shifted = [&](const Facet& facet) {
                return Facet{facet.front + front.first_cell, facet.back + back.first_cell, facet.width,
                             facet.middle};
            };
            for (const Facet& facet : openings.facets) cells.openings.facets.push_back(shifted(facet));
            const std::vector<SideId>& all = portals_.all();
            for (const Gate& gate : openings.gates) {
                const auto portal =
                    std::lower_bound(all.begin(), all.end(), portals[gate.portal]) - all.begin();
                cells.openings.gates.push_back(
                    {shifted(gate.facet), static_cast<std::uint32_t>(portal), gate.ring});
            }
        };
        for (const Site& site : sites_) {
            append_slice(cells.items, site.limb->cells.items);
            add(site.limb->cells.openings, site, site, site.portals);
        }
        for (const Seam& seam : seams_) add(*seam.openings, *seam.front, *seam.back, seam.portals);
        return cells;
    }

    const Solids& solids_;
    const Hiders& brushes_;
    const Pieces& pieces_;
    SplitterSettings settings_;
    BspMemo* memo_;
    Portals portals_;
    std::vector<Polygon> polygons_;
    Trunk trunk_;
    const Forks& top_;
    std::vector<Child> parents_;  // Of the trunk's forks, and then of its leaves.
    std::vector<Site> sites_;
    std::vector<Seam> seams_;
    std::uint32_t cell_count_ = 0;
};

}  // namespace

Division divide(const Solids& solids, const Hiders& brushes, const Pieces& pieces,
                const SplitterSettings& settings, BspMemo* memo) {
    return Divider(solids, brushes, pieces, settings, memo).divide();
}

}  // namespace difbuild::compile
