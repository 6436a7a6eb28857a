// What building the BSP keeps for the next version of the same map. None of it holds an id, since those shift
// with every edit.
#pragma once

#include "base/data/recall.h"
#include "compile/bsp/cells.h"
#include "compile/bsp/partition.h"

namespace difbuild::compile {

struct Limb {
    Partition partition;
    Cells cells;
};

struct BspMemo {
    Recall<Pieces> pieces;  // Of one brush, whose sides count from 0.
    Recall<Limb> limbs;
    Recall<Openings> seams;  // Where two limbs meet.
    // For the run in hand: a digest of each brush's role and shape.
    Table<BrushId, Hash> brushes;
};

}  // namespace difbuild::compile
