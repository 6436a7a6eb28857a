#include "compile/bsp/partition.h"

#include "base/threads/parallel.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::nearly_parallel;
using geometry::tolerance::on_plane;

// Tuned for the fewest nodes on Torque's sample interiors, at a cost that stays below that of parsing them.
constexpr std::size_t sampled_planes = 8;
constexpr std::size_t sampled_polygons = 64;
constexpr double split_cost = 12;
constexpr double coplanar_gain = 4;
constexpr double imbalance_cost = 0.5;
constexpr double slant_cost = 1;
constexpr std::size_t polygons_per_task = 400;

struct Polygon {
    Polygon(Ring corners, PlaneId on) : ring(corners), plane(unflipped(on)) {
        const Box box = Box::around(ring);
        middle = box.centre();
        half = box.size() * 0.5;
    }
    Vec3 middle;
    Vec3 half;
    Ring ring;
    PlaneId plane;
};

using Polygons = std::vector<const Polygon*>;

class Splitter {
public:
    Splitter(const Solids& solids, PlaneId plane)
        : id_(plane),
          plane_(solids.planes[plane]),
          reach_{std::abs(plane_.normal.x), std::abs(plane_.normal.y), std::abs(plane_.normal.z)},
          axial_(plane_.is_axial()) {}

    Lies side_of(const Polygon& polygon) const {
        if (polygon.plane == id_) return Lies::on;
        const double distance = plane_.distance(polygon.middle), reach = dot(reach_, polygon.half);
        if (!axial_ && std::abs(distance) - reach <= on_plane)
            return classify(polygon.ring, plane_, on_plane);
        return static_cast<Lies>((distance + reach > on_plane ? 1 : 0) |
                                 (distance - reach < -on_plane ? 2 : 0));
    }

    double cost(std::span<const Polygon* const> polygons) const {
        std::array<int, 4> counts{};
        for (const Polygon* polygon : polygons) ++counts[static_cast<int>(side_of(*polygon))];
        const auto [on, front, back, across] = counts;
        return split_cost * across - coplanar_gain * on + imbalance_cost * std::abs(front - back) +
               (axial_ ? 0 : slant_cost);
    }

    const Plane& plane() const { return plane_; }

private:
    PlaneId id_;
    Plane plane_;
    Vec3 reach_;
    bool axial_;
};

// Spread evenly, by the golden ratio, so that no rhythm in the map's brushes is picked up.
Polygons sample(const Polygons& polygons, std::size_t count) {
    if (polygons.size() <= count) return polygons;
    Polygons picked(count);
    for (std::size_t i = 0; i < count; ++i) {
        const std::uint64_t fraction = (i * 0x9E3779B9U) & 0xFFFFFFFFU;
        picked[i] = polygons[(i * polygons.size() + ((fraction * polygons.size()) >> 32)) / count];
    }
    return picked;
}

class Partitioner {
public:
    Partitioner(const Solids& solids, bool exhaustive) : solids_(solids), exhaustive_(exhaustive) {}

    // Appends the subtree to `nodes`; its leaves are all number 0.
    Child build(Polygons polygons, std::vector<Node>& nodes) const {
        if (polygons.empty()) return leaf(0);
        const PlaneId plane = choose(polygons);
        const Splitter splitter(solids_, plane);
        Polygons front, back;
        front.reserve(polygons.size() - 1);
        back.reserve(polygons.size() - 1);
        std::vector<std::unique_ptr<Halves>> halves;
        for (const Polygon* polygon : polygons) {
            Lies lies = splitter.side_of(*polygon);
            // The end of a thin wedge lies on the wedge's sides, and must still close it.
            if (lies == Lies::on && std::abs(dot(solids_.planes[polygon->plane].normal,
                                                 splitter.plane().normal)) < nearly_parallel)
                lies =
                    splitter.plane().distance(geometry::centre(polygon->ring)) > 0 ? Lies::front : Lies::back;
            if (lies == Lies::front) front.push_back(polygon);
            if (lies == Lies::back) back.push_back(polygon);
            if (lies != Lies::across) continue;
            const Halves& cut = *halves.emplace_back(std::make_unique<Halves>(*polygon, splitter.plane()));
            if (cut.front) front.push_back(&*cut.front);
            if (cut.back) back.push_back(&*cut.back);
        }
        polygons = {};

        const auto id = static_cast<std::uint32_t>(nodes.size());
        nodes.emplace_back();
        Node node{plane};
        if (std::min(front.size(), back.size()) < polygons_per_task) {
            node.front = build(std::move(front), nodes);
            node.back = build(std::move(back), nodes);
        } else {
            std::vector<Node> behind;
            in_parallel([&] { node.front = build(std::move(front), nodes); },
                        [&] { build(std::move(back), behind); });
            const auto shift = static_cast<std::uint32_t>(nodes.size());
            const auto shifted = [&](Child child) {
                return is_leaf(child) ? child : Child{index_of(child) + shift};
            };
            for (const Node& other : behind)
                nodes.push_back({other.plane, shifted(other.front), shifted(other.back)});
            node.back = Child{shift};
        }
        nodes[id] = node;
        return Child{id};
    }

private:
    struct Halves {
        Halves(const Polygon& whole, const Plane& plane) {
            geometry::split(whole.ring, plane, on_plane, corners[0], corners[1]);
            if (corners[0].size() >= 3) front.emplace(corners[0], whole.plane);
            if (corners[1].size() >= 3) back.emplace(corners[1], whole.plane);
        }
        std::array<Winding, 2> corners;
        std::optional<Polygon> front;
        std::optional<Polygon> back;
    };

    PlaneId choose(const Polygons& polygons) const {
        if (polygons.size() == 1) return polygons[0]->plane;
        std::vector<PlaneId> planes;
        for (const Polygon* polygon : exhaustive_ ? polygons : sample(polygons, sampled_planes))
            planes.push_back(polygon->plane);
        std::sort(planes.begin(), planes.end());
        planes.erase(std::unique(planes.begin(), planes.end()), planes.end());

        const Polygons jury = exhaustive_ ? polygons : sample(polygons, sampled_polygons);
        PlaneId best = planes[0];
        double least = Box::far;
        for (const PlaneId plane : planes) {
            const double cost = Splitter(solids_, plane).cost(jury);
            if (cost < least) {
                least = cost;
                best = plane;
            }
        }
        return best;
    }

    const Solids& solids_;
    bool exhaustive_;
};

}  // namespace

Tree partition(const Solids& solids, const Pieces& pieces, bool exhaustive) {
    std::vector<Polygon> whole;
    whole.reserve(pieces.items.size());
    Polygons polygons;
    for (const Piece& piece : pieces.items)
        polygons.push_back(&whole.emplace_back(pieces.ring(piece), solids.sides[piece.side].plane));

    Tree tree;
    tree.root = Partitioner(solids, exhaustive).build(std::move(polygons), tree.nodes.items);
    std::uint32_t leaves = 0;
    for (Node& node : tree.nodes.items) {
        if (is_leaf(node.front)) node.front = leaf(leaves++);
        if (is_leaf(node.back)) node.back = leaf(leaves++);
    }
    return tree;
}

}  // namespace difbuild::compile
