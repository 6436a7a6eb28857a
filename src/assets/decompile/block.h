// The brushes of one block: a detail level, a door or a force field.
//
// They come from the best source that the block has: its hulls, or what is left of dropped ones; else the
// solid leaves of its BSP; and for any surface that still lies on no brush, a thin plate behind it.
#pragma once

#include "assets/decompile/faces.h"

namespace difbuild::decompile {

enum class BlockKind : std::uint8_t { level, door, force_field };

struct BlockBrushes {
    std::vector<map::Brush> structural;  // Clip brushes too.
    std::vector<map::Brush> detail;      // None but in a level.
    std::vector<map::Brush> collision;   // Likewise.

    std::size_t bad_hulls = 0;
    std::size_t empty_hulls = 0;
    std::size_t from_leaves = 0;
    std::size_t plates = 0;
    std::size_t lost_surfaces = 0;  // Those that not even a plate could be made for.
};

BlockBrushes brushes_of(const dif::Interior& interior, BlockKind kind, BrushMaker& maker, Effort& effort);

// Warns of the second-best sources that were used. `block` is like "level 0".
void report_fallbacks(const BlockBrushes& brushes, std::string_view block, Diagnostics& diagnostics);

}  // namespace difbuild::decompile
