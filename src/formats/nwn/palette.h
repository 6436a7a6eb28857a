// A tileset's ITP palette: the list of what can be placed.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::nwn {

// The top-level branch that an entry is under.
enum class Branch : std::uint8_t { features, groups, terrain, other };

struct PaletteEntry {
    std::string name;    // Empty if it is in the game's string table.
    std::string resref;  // A tile's model; under terrain, a terrain, a crosser or a tool.
    Branch branch = Branch::other;
    int line = 0;  // In the text form.
};

// Reads the entries at the leaves of the palette's tree, from its binary (GFF) or its text form. Throws
// Error.
std::vector<PaletteEntry> read_palette(ByteView bytes);

}  // namespace difbuild::nwn
