// Finds, among many boxes, those that a region touches.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "geometry/vec.h"

namespace difbuild::geometry {

// A bounding-volume hierarchy. Boxes go by their index in the list given, and empty ones are never found.
class BoxTree {
public:
    explicit BoxTree(const std::vector<Box>& boxes);

    // Calls `accept(index)` for each box that the region overlaps, until a call returns true, and tells
    // whether one did. A region is anything with `overlaps(Box)`.
    template <class Region = Box, class Accept>
    bool any(const Region& region, Accept accept) const {
        for (std::uint32_t at = 0; at < nodes_.size();) {
            const Node& node = nodes_[at];
            if (!region.overlaps(node.box)) {
                at = node.next;
                continue;
            }
            for (std::uint32_t i = node.first; i < node.first + node.count; ++i) {
                if (region.overlaps(items_[i].box) && accept(items_[i].index)) return true;
            }
            ++at;
        }
        return false;
    }

    // Calls `visit(index)` for each box that overlaps this one.
    template <class Visit>
    void each(const Box& box, Visit visit) const {
        any(box, [&](std::uint32_t index) {
            visit(index);
            return false;
        });
    }

private:
    struct Item {
        Box box;
        std::uint32_t index;
    };
    // Nodes are in depth-first order, so a walk needs no stack: `next` is the node after this one's subtree.
    // Only a leaf has items, `count` of them from `first`.
    struct Node {
        Box box;
        std::uint32_t next = 0;
        std::uint32_t first = 0;
        std::uint32_t count = 0;
    };

    void build(std::uint32_t first, std::uint32_t count, int depth);

    std::vector<Item> items_;
    std::vector<Node> nodes_;
};

}  // namespace difbuild::geometry
