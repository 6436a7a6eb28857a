// Brushes that stand in the very same place, as pasting twice leaves them.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// For each brush, the one that shows among those with the same planes: the last structural one, or else the
// last. So a brush without a copy names itself. A portal is a copy only of another portal.
Table<BrushId, BrushId> shown_copies(const Solids& solids);

}  // namespace difbuild::compile
