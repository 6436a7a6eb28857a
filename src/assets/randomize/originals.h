// What must be kept to undo a randomization in place. Users store this file, so version 1 must stay readable.
// All numbers are little-endian:
//
//     "difbuild originals\n", u32 version, u32 size of the WAD, its XXH3-128 (low u64, high u64), u32 levels;
//     for each level: u32 place of its THINGS directory entry, u32 offset, u32 count, the things.
#pragma once

#include "formats/doom/wad.h"

namespace difbuild::randomize {

Bytes save_originals(const doom::Wad& wad);

// The exact bytes that the originals were saved from, given those or any randomization of them. Throws Error
// if the originals are damaged, or the WAD has changed in another way, since undoing that would lose work.
Bytes restored(ByteView wad, ByteView originals);

}  // namespace difbuild::randomize
