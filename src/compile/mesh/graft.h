// Adds meshes to a BSP that was built without them. Their slabs (slabs.h) would cost ten times as much as
// ordinary brushes, mostly for slivers along their rims. Instead, each leaf that they reach grows a subtree,
// which is solid just behind each face, and throughout what a closed mesh encloses.
#pragma once

#include "compile/bsp/bsp.h"

namespace difbuild::compile {

// With the same planes.
Solids without_slabs(const Solids& solids);

// The leaves keep their zones. Each slab's front becomes a piece, whole, and so does its back unless that is
// inside a closed mesh. Throws Error if the faces cut each other into too many parts.
void graft_slabs(const Solids& solids, bool exhaustive, Bsp& bsp);

}  // namespace difbuild::compile
