// Builds the tree of boxes that rays walk. It takes several times as long as the one for classic shadows,
// which millions of rays repay.
#pragma once

#include <vector>

#include "compile/light/box_node.h"

namespace difbuild::compile::baking {

struct TreeItem {
    FloatBox box;
    std::uint32_t number = 0;
};

// The first node is the root.
std::vector<BoxNode> tree_for_rays(std::vector<TreeItem> items);

// A node to take the place of the root, for those items whose boxes touch the region.
BoxNode root_within(const std::vector<BoxNode>& nodes, const FloatBox& region);

}  // namespace difbuild::compile::baking
