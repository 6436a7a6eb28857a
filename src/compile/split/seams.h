// Where to cut a map that is over a limit.
#pragma once

#include "compile/link/link.h"
#include "compile/split/region.h"

namespace difbuild::compile {

// Divides the region that `levels` fill into as few parts as are likely to keep within the limit that they
// exceed most. Seams avoid rooms first, and then other brushes. The result has no halves if all is in one
// spot.
Region choose_seams(std::span<const CompiledLevel> levels, std::span<const dif::Usage> exceeded);

}  // namespace difbuild::compile
