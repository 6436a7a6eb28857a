#pragma once

#include "compile/bsp/csg.h"
#include "compile/bsp/tree.h"

namespace difbuild::compile {

// Divides space by the pieces' planes until no leaf has a piece inside it. Leaves are numbered from 0, and
// there is one more of them than nodes. `exhaustive` rates every plane instead of a sample.
Tree partition(const Solids& solids, const Pieces& pieces, bool exhaustive);

}  // namespace difbuild::compile
