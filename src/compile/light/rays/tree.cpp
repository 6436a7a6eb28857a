#include "compile/light/rays/tree.h"

#include <bit>
#include <limits>
#include <span>

#include "base/threads/parallel.h"

namespace difbuild::compile::baking {
namespace {

constexpr std::size_t bins = 8;
constexpr std::size_t items_per_task = 4096;

// Half of it. The chance that a ray meets a box goes with this.
float area_of(const FloatBox& box) {
    const float x = box.max[0] - box.min[0], y = box.max[1] - box.min[1], z = box.max[2] - box.min[2];
    return x * y + y * z + z * x;
}

struct Group {
    Group() = default;
    explicit Group(std::span<TreeItem> its_items) : items(its_items) {
        for (const TreeItem& item : items) box.add(item.box);
    }

    std::span<TreeItem> items;
    FloatBox box;
};

// Reorders the items into the two groups that leave rays the fewest tests, by the surface area heuristic.
// Returns the size of the first.
std::size_t divide(const Group& group) {
    struct Bin {
        void add(const Bin& other) {
            box.add(other.box);
            count += other.count;
        }

        FloatBox box;
        float count = 0;
    };
    const auto bin_of = [&](const TreeItem& item, int axis) {
        const float middle = (item.box.min[axis] + item.box.max[axis]) / 2;
        const float share = (middle - group.box.min[axis]) / (group.box.max[axis] - group.box.min[axis]);
        return std::min(static_cast<std::size_t>(share * bins), bins - 1);
    };
    float least = std::numeric_limits<float>::max();
    int best_axis = 0;
    std::size_t best_bin = 0;
    for (int axis = 0; axis < 3; ++axis) {
        std::array<Bin, bins> filled;
        for (const TreeItem& item : group.items) filled[bin_of(item, axis)].add({item.box, 1});
        std::array<Bin, bins> from = filled;
        for (std::size_t i = bins - 1; i-- > 0;) from[i].add(from[i + 1]);
        Bin before;
        for (std::size_t i = 1; i < bins; ++i) {
            before.add(filled[i - 1]);
            if (before.count == 0 || from[i].count == 0) continue;
            const float cost = area_of(before.box) * before.count + area_of(from[i].box) * from[i].count;
            if (cost >= least) continue;
            least = cost;
            best_axis = axis;
            best_bin = i;
        }
    }
    if (best_bin == 0) return group.items.size() / 2;
    const auto is_first = [&](const TreeItem& item) { return bin_of(item, best_axis) < best_bin; };
    return std::partition(group.items.begin(), group.items.end(), is_first) - group.items.begin();
}

// Halves the largest group until there is one for each child of a node.
std::array<Group, BoxNode::width> children_of(const Group& whole, std::size_t depth) {
    std::array<Group, BoxNode::width> groups;
    if (whole.items.size() <= groups.size()) {
        for (std::size_t i = 0; i < whole.items.size(); ++i) groups[i] = Group(whole.items.subspan(i, 1));
        return groups;
    }
    // Halving by number from here on keeps any level within the greatest depth.
    const bool is_deep = depth >= BoxNode::max_depth / 2;
    const auto weight = [&](const Group& group) {
        return group.items.size() < 2 ? -1
               : is_deep              ? static_cast<float>(group.items.size())
                                      : area_of(group.box);
    };
    groups[0] = whole;
    for (std::size_t count = 1; count < groups.size(); ++count) {
        Group& largest = *std::max_element(groups.begin(), groups.end(), [&](const Group& a, const Group& b) {
            return weight(a) < weight(b);
        });
        const std::size_t first = is_deep ? largest.items.size() / 2 : divide(largest);
        groups[count] = Group(largest.items.subspan(first));
        largest = Group(largest.items.first(first));
    }
    return groups;
}

// Returns the number that the first of `more` gets.
std::uint32_t append(const std::vector<BoxNode>& more, std::vector<BoxNode>& nodes) {
    const auto first = static_cast<std::uint32_t>(nodes.size());
    for (const BoxNode& node : more) {
        for (std::uint32_t& child : nodes.emplace_back(node).children)
            child += (child & BoxNode::item_mark) != 0 ? 0 : first;
    }
    return first;
}

std::uint32_t add_node(const Group& whole, std::size_t depth, std::vector<BoxNode>& nodes) {
    const std::array<Group, BoxNode::width> groups = children_of(whole, depth);
    std::array<std::vector<BoxNode>, BoxNode::width> apart;
    if (whole.items.size() > items_per_task) {
        parallel_for(groups.size(), 1, [&](std::size_t i) {
            if (groups[i].items.size() > 1) add_node(groups[i], depth + 1, apart[i]);
        });
    }
    const auto at = static_cast<std::uint32_t>(nodes.size());
    nodes.emplace_back();
    for (std::size_t i = 0; i < groups.size(); ++i) {
        const auto& [items, box] = groups[i];
        const std::uint32_t child = items.empty()       ? 0
                                    : items.size() == 1 ? BoxNode::item_mark | items[0].number
                                    : apart[i].empty()  ? add_node(groups[i], depth + 1, nodes)
                                                        : append(apart[i], nodes);
        nodes[at].children[i] = child;
        nodes[at].set_box(i, box);
    }
    return at;
}

// A bit for each.
unsigned children_touching(const BoxNode& node, const FloatBox& region) {
    std::array<int, BoxNode::width> apart{};
    for (int axis = 0; axis < 3; ++axis) {
        for (std::size_t i = 0; i < apart.size(); ++i)
            apart[i] |=
                int{node.faces[axis][i] > region.max[axis]} | int{node.faces[3 + axis][i] < region.min[axis]};
    }
    unsigned touching = 0;
    for (std::size_t i = 0; i < apart.size(); ++i) touching |= static_cast<unsigned>(apart[i] ^ 1) << i;
    return touching;
}

}  // namespace

std::vector<BoxNode> tree_for_rays(std::vector<TreeItem> items) {
    std::vector<BoxNode> nodes;
    add_node(Group(items), 0, nodes);
    return nodes;
}

// Level by level, each node gives way to its children while there is room for them.
BoxNode root_within(const std::vector<BoxNode>& nodes, const FloatBox& region) {
    struct Place {
        const BoxNode* parent;
        int child;
    };
    std::array<Place, BoxNode::width> queue{};
    std::size_t first = 0, waiting = 0, kept = 0;
    const auto enqueue = [&](const BoxNode& node, unsigned children) {
        for (; children != 0; children &= children - 1)
            queue[(first + waiting++) % queue.size()] = {&node, std::countr_zero(children)};
    };
    BoxNode root{};
    enqueue(nodes[0], children_touching(nodes[0], region));
    while (waiting > 0) {
        const auto [parent, i] = queue[first++ % queue.size()];
        --waiting;
        const std::uint32_t child = parent->children[i];
        if ((child & BoxNode::item_mark) == 0) {
            const unsigned touching = children_touching(nodes[child], region);
            if (kept + waiting + std::popcount(touching) <= queue.size()) {
                enqueue(nodes[child], touching);
                continue;
            }
        }
        for (std::size_t face = 0; face < root.faces.size(); ++face)
            root.faces[face][kept] = parent->faces[face][i];
        root.children[kept++] = child;
    }
    while (kept < queue.size()) root.set_box(kept++, {});
    return root;
}

}  // namespace difbuild::compile::baking
