#include "compile/bsp/partition.h"

#include <array>

#include "base/threads/parallel.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::nearly_parallel;
using geometry::tolerance::on_plane;

constexpr std::size_t polygons_per_task = 400;

// A node whose plane may have no id yet: separators are numbered once the parallel work has been joined.
struct Fork {
    Plane plane;
    std::optional<PlaneId> id;
    bool avoids_grazing = false;
    Child front{};
    Child back{};
};

struct Halves {
    Halves(const Polygon& whole, const Plane& plane) {
        geometry::split(whole.ring, plane, on_plane, corners[0], corners[1]);
        if (corners[0].size() >= 3) front.emplace(corners[0], *whole.piece, whole.plane);
        if (corners[1].size() >= 3) back.emplace(corners[1], *whole.piece, whole.plane);
    }
    std::array<Winding, 2> corners;
    std::optional<Polygon> front;
    std::optional<Polygon> back;
};

class Partitioner {
public:
    Partitioner(const Solids& solids, const Pieces& pieces, const SplitterSettings& settings)
        : solids_(solids), pieces_(pieces), settings_(settings) {}

    // Appends the subtree to `forks`; its leaves are all number 0.
    Child build(Polygons polygons, std::vector<Fork>& forks) const {
        if (polygons.empty()) return leaf(0);
        const auto [splitter, avoids_grazing] = choose_splitter(solids_, pieces_, polygons, settings_);
        const Plane& plane = splitter.plane();
        Polygons front, back;
        front.reserve(polygons.size() - 1);
        back.reserve(polygons.size() - 1);
        std::vector<std::unique_ptr<Halves>> halves;
        for (const Polygon* polygon : polygons) {
            Lies lies = splitter.side_of(*polygon);
            // The end of a thin wedge lies on the wedge's sides, and must still close it.
            if (lies == Lies::on &&
                std::abs(dot(solids_.planes[polygon->plane].normal, plane.normal)) < nearly_parallel)
                lies = plane.distance(geometry::centre(polygon->ring)) > 0 ? Lies::front : Lies::back;
            if (lies == Lies::front) front.push_back(polygon);
            if (lies == Lies::back) back.push_back(polygon);
            if (lies != Lies::across) continue;
            const Halves& cut = *halves.emplace_back(std::make_unique<Halves>(*polygon, plane));
            if (cut.front) front.push_back(&*cut.front);
            if (cut.back) back.push_back(&*cut.back);
        }
        polygons = {};

        const auto id = static_cast<std::uint32_t>(forks.size());
        forks.emplace_back();
        Fork fork{plane, splitter.id(), avoids_grazing};
        if (std::min(front.size(), back.size()) < polygons_per_task) {
            fork.front = build(std::move(front), forks);
            fork.back = build(std::move(back), forks);
        } else {
            std::vector<Fork> behind;
            in_parallel([&] { fork.front = build(std::move(front), forks); },
                        [&] { build(std::move(back), behind); });
            const auto shift = static_cast<std::uint32_t>(forks.size());
            const auto shifted = [&](Child child) {
                return is_leaf(child) ? child : Child{index_of(child) + shift};
            };
            for (const Fork& other : behind)
                forks.push_back(
                    {other.plane, other.id, other.avoids_grazing, shifted(other.front), shifted(other.back)});
            fork.back = Child{shift};
        }
        forks[id] = fork;
        return Child{id};
    }

private:
    const Solids& solids_;
    const Pieces& pieces_;
    SplitterSettings settings_;
};

}  // namespace

Partition partition(const Solids& solids, const Pieces& pieces, const SplitterSettings& settings) {
    std::vector<Polygon> whole;
    whole.reserve(pieces.items.size());
    Polygons polygons;
    for (const Piece& piece : pieces.items)
        polygons.push_back(&whole.emplace_back(pieces.ring(piece), piece, solids.sides[piece.side].plane));

    Tree tree;
    std::vector<Fork> forks;
    forks.reserve(whole.size());
    tree.root = Partitioner(solids, pieces, settings).build(std::move(polygons), forks);
    tree.nodes.items.reserve(forks.size());
    std::uint32_t leaves = 0;
    const auto numbered = [&](Child child) { return is_leaf(child) ? leaf(leaves++) : child; };
    for (const Fork& fork : forks) {
        const PlaneId next_separator{
            static_cast<std::uint32_t>(solids.planes.size() + tree.separators.size())};
        if (!fork.id) tree.separators.insert(tree.separators.end(), {fork.plane, fork.plane.flipped()});
        tree.nodes.add({fork.id.value_or(next_separator), numbered(fork.front), numbered(fork.back)});
    }
    return {std::move(tree), std::ranges::any_of(forks, &Fork::avoids_grazing)};
}

}  // namespace difbuild::compile
