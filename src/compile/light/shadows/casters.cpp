#include "compile/light/shadows/casters.h"

#include <bit>
#include <numeric>

#include "base/threads/parallel.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

// Orders the boxes along Morton's curve, on which each half of a cube is one run.
class TreeBuilder {
public:
    TreeBuilder(const Surfaces& surfaces, const std::vector<SurfaceId>& casters, std::vector<BoxNode>& nodes)
        : casters_(casters), boxes_(casters.size()), items_(casters.size()), nodes_(nodes) {
        const Box world = Box::around(surfaces.points.items);
        const Vec3 size = world.size();
        const double scale = ((1 << bits_per_axis) - 1) / std::max({size.x, size.y, size.z, 1.0});
        parallel_for(casters.size(), 2048, [&](std::size_t i) {
            const Box box = Box::around(surfaces.corners(casters[i]));
            boxes_[i] = {rounded(box.min), rounded(box.max)};
            const Vec3 cell = (box.centre() - world.min) * scale;
            items_[i] = {spread(cell.x) << 2 | spread(cell.y) << 1 | spread(cell.z),
                         static_cast<std::uint32_t>(i)};
        });
        sort();
        nodes_.reserve(casters.size() / 3 + 1);
        add_node(items_);
    }

private:
    static constexpr int bits_per_axis = 10;
    struct Item {
        std::uint32_t place;
        std::uint32_t caster;
    };
    using Run = std::span<const Item>;

    // Puts two zeros before each bit.
    static std::uint32_t spread(double cell) {
        auto bits = static_cast<std::uint32_t>(cell);
        bits = (bits | bits << 16) & 0x030000FF;
        bits = (bits | bits << 8) & 0x0300F00F;
        bits = (bits | bits << 4) & 0x030C30C3;
        return (bits | bits << 2) & 0x09249249;
    }

    void sort() {
        std::vector<Item> sorted(items_.size());
        for (int shift = 0; shift < 3 * bits_per_axis; shift += bits_per_axis) {
            std::array<std::uint32_t, 1 << bits_per_axis> starts{};
            const auto digit = [&](const Item& item) { return (item.place >> shift) % starts.size(); };
            for (const Item& item : items_) ++starts[digit(item)];
            std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0U);
            for (const Item& item : items_) sorted[starts[digit(item)]++] = item;
            items_.swap(sorted);
        }
    }

    static std::size_t first_half(Run run) {
        const std::uint32_t bit = std::bit_floor(run.front().place ^ run.back().place);
        if (bit == 0) return run.size() / 2;
        const auto is_low = [&](const Item& item) { return (item.place & bit) == 0; };
        return std::partition_point(run.begin(), run.end(), is_low) - run.begin();
    }

    FloatBox add_node(Run items) {
        std::array<Run, BoxNode::width> runs{items};
        if (items.size() <= runs.size()) {
            for (std::size_t i = 0; i < items.size(); ++i) runs[i] = items.subspan(i, 1);
        } else {
            for (std::size_t count = 1; count < runs.size(); ++count) {
                Run& longest = *std::max_element(runs.begin(), runs.end(),
                                                 [](Run a, Run b) { return a.size() < b.size(); });
                if (longest.size() <= runs.size()) break;
                const std::size_t half = first_half(longest);
                runs[count] = longest.subspan(half);
                longest = longest.first(half);
            }
        }

        const std::size_t at = nodes_.size();
        nodes_.emplace_back();
        FloatBox all;
        for (std::size_t i = 0; i < runs.size(); ++i) {
            FloatBox bounds;
            if (runs[i].size() == 1) {
                nodes_[at].children[i] = BoxNode::item_mark | index_of(casters_[runs[i][0].caster]);
                bounds = boxes_[runs[i][0].caster];
            } else if (!runs[i].empty()) {
                nodes_[at].children[i] = nodes_.size();
                bounds = add_node(runs[i]);
            }
            nodes_[at].set_box(i, bounds);
            all.add(bounds);
        }
        return all;
    }

    const std::vector<SurfaceId>& casters_;
    std::vector<FloatBox> boxes_;
    std::vector<Item> items_;
    std::vector<BoxNode>& nodes_;
};

}  // namespace

Casters::Casters(const Solids& all_solids, const Surfaces& all_surfaces,
                 const std::vector<SurfaceId>& casters, InstructionSet set)
    : solids(all_solids), surfaces(all_surfaces), loops(ShadowLoops::of(set)) {
    TreeBuilder(surfaces, casters, nodes_);
}

void Casters::find(const std::array<Vec3, 4>& base, const Vec3& up, const Vec3& lamp,
                   std::vector<std::uint32_t>& found) const {
    Box box = Box::around(base);
    box.add(lamp);
    const double farthest =
        std::min(geometry::tolerance::world_extent,
                 std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z}));
    // A few times what single precision loses there.
    const double slack = geometry::tolerance::on_plane + farthest * 0x1p-21;
    box = box.grown(slack);

    const auto side = [&](const Vec3& outwards, const Vec3& point) {
        const Vec3 normal =
            outwards * (1 / (std::abs(outwards.x) + std::abs(outwards.y) + std::abs(outwards.z) + 1e-30));
        Pyramid::Side result{rounded(normal), static_cast<float>(dot(normal, point) + slack)};
        for (int axis = 0; axis < 3; ++axis) result.farthest_in[axis] = normal[axis] > 0 ? axis : 3 + axis;
        return result;
    };
    Pyramid pyramid{rounded(box.min), rounded(box.max)};
    const double turn = dot(cross(base[1] - base[0], base[2] - base[1]), up) > 0 ? 1 : -1;
    for (std::size_t i = 0; i < base.size(); ++i)
        pyramid.sides[i] = side(cross(base[i] - lamp, base[(i + 1) % 4] - lamp) * turn, lamp);
    pyramid.sides[4] = side(-up, base[0]);
    found.clear();
    loops.find(nodes_, pyramid, found);
}

}  // namespace difbuild::compile::baking
