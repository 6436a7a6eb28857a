// A part's BSP tree: the branches of the whole's that reach into its region, under a node for each seam. So
// the parts are solid exactly where the whole is, and no tree is built again.
#pragma once

#include <map>

#include "compile/split/region.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

struct Branches {
    // Where a solid leaf ends at a seam.
    struct Section {
        std::size_t seam = 0;
        std::uint32_t leaf = 0;
        std::vector<Vec3> ring;
    };

    Tree tree;                                // Its leaves are numbered as those of Surfaces::tree are.
    std::vector<std::uint32_t> solid_leaves;  // The whole's number for each.
    std::map<ZoneId, ZoneId> zones;           // From the whole's to the part's, for those that it has.
    std::vector<Section> sections;
    // The box around where one of the part's inner zones gives way to zone 0 before a seam.
    std::map<std::pair<ZoneId, std::size_t>, Box> openings;
};

// `box` is around the whole. `set_back` has, for each seam, the plane at which inner zones end. `solids` is
// the part's, and gets both.
Branches cut_tree(const Tree& whole, const Box& box, const Seams& seams, const Seams& set_back,
                  Solids& solids);

}  // namespace difbuild::compile
