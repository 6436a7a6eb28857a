// A compiler drops a room that has no way in unless it is told to keep it, so the user must know of any.
#pragma once

#include "assets/decompile/solid.h"

namespace difbuild::decompile {

// Whether a structural surface is drawn in a zone without portals or, in a file that has only the outside
// zone as Constructor's may, in a part of it that the BSP shuts off from the rest.
bool draws_sealed_room(const dif::Interior& level, Effort& effort);

}  // namespace difbuild::decompile
