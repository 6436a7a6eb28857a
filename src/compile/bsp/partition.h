// Builds the BSP tree from the exposed pieces of faces.
//
// The top of the tree is its *trunk*, and ends where only a few hundred polygons are left together. From each
// such place grows a *limb*, which depends on those polygons alone. The trunk's planes are chosen so that an
// edit seldom changes them (see splitter.h), and then it reaches only a limb or two.
#pragma once

#include <memory_resource>

#include "compile/bsp/forks.h"
#include "compile/bsp/splitter.h"

namespace difbuild::compile {

// Leaves are numbered from 0, and there is one more of them than there are forks.
struct Partition {
    Forks forks;
    bool avoided_grazing = false;  // If not, it would be the same without `avoid_grazing`.
};

struct Trunk {
    Partition partition;
    std::vector<std::vector<const Polygon*>> limbs;  // What is left to divide in each leaf.
    // The parts of the polygons that were cut.
    std::vector<std::unique_ptr<std::pmr::monotonic_buffer_resource>> cuttings;
};

std::vector<Polygon> polygons_of(const Solids& solids, const Pieces& pieces);

Trunk grow_trunk(const Solids& solids, const Pieces& pieces, const std::vector<Polygon>& polygons,
                 const SplitterSettings& settings);

// Divides space until no leaf has a polygon inside it, so that each leaf is wholly solid or wholly empty.
Partition grow_limb(const Solids& solids, const Pieces& pieces, Polygons polygons,
                    const SplitterSettings& settings);

}  // namespace difbuild::compile
