// Which solids were structural brushes and which detail. Only their surfaces have a flag for that.
#pragma once

#include "assets/decompile/skin.h"

namespace difbuild::decompile {

// Gives a role to every solid that has none. One without surfaces is detail if something that is only detail
// hides it, since that hides no structural face.
void settle_roles(std::vector<Solid>& solids, const Skin& skin, Effort& effort);

}  // namespace difbuild::decompile
