#pragma once

#include "base/data/bytes.h"
#include "compile/solids.h"

namespace difbuild::compile {

// The .flr file from which Tribes 2 makes its navigation graph: the boundary between solid and empty space.
Bytes floor_file(Solids solids);

}  // namespace difbuild::compile
