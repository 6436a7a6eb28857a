#include "compile/bsp/partition.h"

#include "base/threads/parallel.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::nearly_parallel;
using geometry::tolerance::on_plane;

// Smaller limbs make an edit cheaper to grow again, and the trunk, which is always grown, dearer.
constexpr std::size_t polygons_per_limb = 256;
constexpr std::size_t polygons_per_task = 1024;

const Polygon* part_of(const Polygon& whole, Ring ring, std::pmr::memory_resource& cuttings) {
    auto* corners = static_cast<Vec3*>(cuttings.allocate(ring.size_bytes(), alignof(Vec3)));
    std::uninitialized_copy(ring.begin(), ring.end(), corners);
    return new (cuttings.allocate(sizeof(Polygon), alignof(Polygon)))
        Polygon({corners, ring.size()}, *whole.piece, whole.plane);
}

// Writes those in front of the splitter to `front`, which has room for all, and leaves those behind it at the
// start of `polygons`. Returns the two counts.
std::pair<std::size_t, std::size_t> deal(const Solids& solids, std::span<const Polygon*> polygons,
                                         const Splitter& splitter, const Polygon** front,
                                         std::pmr::memory_resource& cuttings) {
    const Plane& plane = splitter.plane();
    std::size_t ahead = 0, behind = 0;
    for (const Polygon* polygon : polygons) {
        Lies lies = splitter.side_of(*polygon);
        if (lies == Lies::across) {
            Winding one, other;
            geometry::split(polygon->ring, plane, on_plane, one, other);
            if (one.size() >= 3) front[ahead++] = part_of(*polygon, one, cuttings);
            if (other.size() >= 3) polygons[behind++] = part_of(*polygon, other, cuttings);
            continue;
        }
        // The end of a thin wedge lies on the wedge's sides, and must still close it.
        if (lies == Lies::on &&
            std::abs(dot(solids.planes[polygon->plane].normal, plane.normal)) < nearly_parallel)
            lies = plane.distance(geometry::centre(polygon->ring)) > 0 ? Lies::front : Lies::back;
        front[ahead] = polygons[behind] = polygon;
        ahead += lies == Lies::front ? 1 : 0;
        behind += lies == Lies::back ? 1 : 0;
    }
    return {ahead, behind};
}

// The new fork has no children yet.
Child add_fork(const SplitterChoice& choice, Partition& partition) {
    const Plane& plane = choice.splitter.plane();
    partition.avoided_grazing = partition.avoided_grazing || choice.avoids_grazing;
    partition.forks.items.push_back({plane, axis_of(plane)});
    return Child{static_cast<std::uint32_t>(partition.forks.items.size() - 1)};
}

// Appends all of `more`, and returns what its root has become.
Child append(Trunk&& more, Trunk& trunk) {
    std::vector<Fork>& forks = trunk.partition.forks.items;
    const auto shifted = [nodes = static_cast<std::uint32_t>(forks.size()),
                          leaves = static_cast<std::uint32_t>(trunk.limbs.size())](Child child) {
        return Child{index_of(child) + (is_leaf(child) ? leaves : nodes)};
    };
    for (const Fork& fork : more.partition.forks.items)
        forks.push_back({fork.plane, fork.axis, {shifted(fork.children[0]), shifted(fork.children[1])}});
    trunk.partition.avoided_grazing = trunk.partition.avoided_grazing || more.partition.avoided_grazing;
    std::move(more.limbs.begin(), more.limbs.end(), std::back_inserter(trunk.limbs));
    std::move(more.cuttings.begin(), more.cuttings.end(), std::back_inserter(trunk.cuttings));
    return shifted(more.partition.forks.root);
}

struct TrunkGrower {
    const Solids& solids;
    const Pieces& pieces;
    const SplitterSettings& settings;

    Child grow(std::vector<const Polygon*> polygons, Trunk& trunk) const {
        if (polygons.size() <= polygons_per_limb) {
            trunk.limbs.emplace_back(polygons.begin(), polygons.end());
            return leaf(static_cast<std::uint32_t>(trunk.limbs.size() - 1));
        }
        if (trunk.cuttings.empty())
            trunk.cuttings.push_back(std::make_unique<std::pmr::monotonic_buffer_resource>());
        const SplitterChoice choice = choose_splitter(solids, pieces, polygons, settings, Sampling::by_rank);
        std::vector<const Polygon*> front(polygons.size());
        const auto [ahead, behind] =
            deal(solids, polygons, choice.splitter, front.data(), *trunk.cuttings[0]);
        front.resize(ahead);
        polygons.resize(behind);
        // One side may wait while a long chain of nodes is grown on the other.
        if (behind < ahead / 4) polygons.shrink_to_fit();

        const Child id = add_fork(choice, trunk.partition);
        std::array<Child, 2> children{};
        if (std::min(ahead, behind) < polygons_per_task) {
            children = {grow(std::move(front), trunk), grow(std::move(polygons), trunk)};
        } else {
            Trunk other;
            in_parallel([&] { children[0] = grow(std::move(front), trunk); },
                        [&] { other.partition.forks.root = grow(std::move(polygons), other); });
            children[1] = append(std::move(other), trunk);
        }
        trunk.partition.forks.items[index_of(id)].children = children;
        return id;
    }
};

struct LimbGrower {
    const Solids& solids;
    const Pieces& pieces;
    const SplitterSettings& settings;
    std::vector<const Polygon*> stack;
    Partition partition;
    std::uint32_t leaves = 0;
    std::pmr::monotonic_buffer_resource cuttings{1 << 14};

    // For the polygons from `first` on the stack. All above them is free.
    Child grow(std::size_t first, std::size_t count) {
        if (count == 0) return leaf(leaves++);
        if (stack.size() < first + 2 * count) stack.resize(2 * (first + 2 * count));
        const std::span<const Polygon*> polygons(&stack[first], count);
        const SplitterChoice choice = choose_splitter(solids, pieces, polygons, settings, Sampling::evenly);
        const auto [ahead, behind] = deal(solids, polygons, choice.splitter, &stack[first + count], cuttings);
        const Child id = add_fork(choice, partition);
        const std::array children{grow(first + count, ahead), grow(first, behind)};
        partition.forks.items[index_of(id)].children = children;
        return id;
    }
};

}  // namespace

std::vector<Polygon> polygons_of(const Solids& solids, const Pieces& pieces) {
    std::vector<Polygon> polygons(pieces.items.size());
    parallel_for(polygons.size(), 2 * polygons_per_task, [&](std::size_t i) {
        const Piece& piece = pieces.items[i];
        polygons[i] = {pieces.ring(piece), piece, solids.sides[piece.side].plane};
    });
    return polygons;
}

Trunk grow_trunk(const Solids& solids, const Pieces& pieces, const std::vector<Polygon>& polygons,
                 const SplitterSettings& settings) {
    std::vector<const Polygon*> all(polygons.size());
    for (std::size_t i = 0; i < all.size(); ++i) all[i] = &polygons[i];
    Trunk trunk;
    trunk.partition.forks.root = TrunkGrower{solids, pieces, settings}.grow(std::move(all), trunk);
    return trunk;
}

Partition grow_limb(const Solids& solids, const Pieces& pieces, Polygons polygons,
                    const SplitterSettings& settings) {
    LimbGrower grower{solids, pieces, settings, {polygons.begin(), polygons.end()}};
    grower.partition.forks.items.reserve(polygons.size());
    grower.partition.forks.root = grower.grow(0, polygons.size());
    return std::move(grower.partition);
}

}  // namespace difbuild::compile
