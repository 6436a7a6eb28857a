#include "geometry/box_tree.h"

namespace difbuild::geometry {

BoxTree::BoxTree(const std::vector<Box>& boxes) {
    items_.reserve(boxes.size());
    for (std::uint32_t i = 0; i < boxes.size(); ++i) {
        if (!boxes[i].empty()) items_.push_back({boxes[i], i});
    }
    nodes_.reserve(items_.size());
    if (!items_.empty()) build(0, items_.size(), 0);
}

void BoxTree::build(std::uint32_t first, std::uint32_t count, int depth) {
    constexpr std::uint32_t leaf_size = 6;
    constexpr std::uint32_t sampled_items = 64;
    constexpr int max_depth = 64;
    const auto begin = items_.begin() + first, end = begin + count;
    const std::size_t at = nodes_.size();
    nodes_.emplace_back();
    if (count <= leaf_size) {
        nodes_[at] = {{}, 0, first, count};
        for (auto item = begin; item != end; ++item) nodes_[at].box.add(item->box);
    } else {
        // Halving space is much cheaper than finding a median, and fits clustered brushes better. A sample
        // tells well enough where the items lie.
        Box centres;
        for (std::uint32_t i = 0; i < count; i += 1 + count / sampled_items)
            centres.add(begin[i].box.centre());
        const int axis = major_axis(centres.size());
        const double middle = centres.min[axis] + centres.max[axis];
        const auto is_low = [&](const Item& item) {
            return item.box.min[axis] + item.box.max[axis] < middle;
        };
        std::uint32_t low = std::partition(begin, end, is_low) - begin;
        if (low == 0 || low == count || depth > max_depth) low = count / 2;
        build(first, low, depth + 1);
        const std::size_t second = nodes_.size();
        build(first + low, count - low, depth + 1);
        nodes_[at].box = nodes_[at + 1].box;
        nodes_[at].box.add(nodes_[second].box);
    }
    nodes_[at].next = nodes_.size();
}

}  // namespace difbuild::geometry
