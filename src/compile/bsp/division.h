// Grows the whole tree and finds its cells, limb by limb.
#pragma once

#include "compile/bsp/memo.h"

namespace difbuild::compile {

struct Division {
    Tree tree;  // A leaf's number is that of its cell.
    bool avoided_grazing = false;
    Cells cells;
    std::vector<SideId> portals;  // The faces that gates name, in rising order.
};

// The memo may be null.
Division divide(const Solids& solids, const Hiders& brushes, const Pieces& pieces,
                const SplitterSettings& settings, BspMemo* memo);

}  // namespace difbuild::compile
