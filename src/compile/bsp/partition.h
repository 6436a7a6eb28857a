// Builds the BSP tree from the exposed pieces of faces.
#pragma once

#include "compile/bsp/splitter.h"
#include "compile/bsp/tree.h"

namespace difbuild::compile {

struct Partition {
    Tree tree;
    bool avoided_grazing = false;  // If not, the tree would be the same without `avoid_grazing`.
};

// Divides space until no leaf has a piece inside it, so that each leaf is wholly solid or wholly empty.
// Leaves are numbered from 0, and there is one more of them than there are nodes.
Partition partition(const Solids& solids, const Pieces& pieces, const SplitterSettings& settings);

}  // namespace difbuild::compile
