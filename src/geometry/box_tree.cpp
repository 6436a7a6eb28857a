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
    constexpr int max_depth = 64;
    const auto begin = items_.begin() + first, end = begin + count;
    Box box, centres;
    for (auto item = begin; item != end; ++item) {
        box.add(item->box);
        centres.add(item->box.centre());
    }
    const std::size_t at = nodes_.size();
    nodes_.push_back({box, 0, first, count});
    if (count > leaf_size) {
        // Halving space is much cheaper than finding a median, and fits clustered brushes better.
        const int axis = major_axis(centres.size());
        const double middle = centres.min[axis] + centres.max[axis];
        std::uint32_t low = std::partition(begin, end,
                                           [&](const Item& item) {
                                               return item.box.min[axis] + item.box.max[axis] < middle;
                                           }) -
                            begin;
        if (low == 0 || low == count || depth > max_depth) low = count / 2;
        nodes_[at].count = 0;
        build(first, low, depth + 1);
        build(first + low, count - low, depth + 1);
    }
    nodes_[at].next = nodes_.size();
}

}  // namespace difbuild::geometry
