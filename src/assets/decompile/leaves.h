// Brushes from the BSP, for a block whose hulls are gone or are not what is drawn.
#pragma once

#include "assets/decompile/skin.h"

namespace difbuild::decompile {

// The solid leaves, joined wherever the result is convex. Those whose middle is in one of the `known` solids
// are left out. So are those that the surfaces do not bear out, since many exporters write a token BSP.
std::vector<Solid> leaf_solids(const dif::Interior& interior, const Skin& skin,
                               const std::vector<Solid>& known, Effort& effort);

}  // namespace difbuild::decompile
