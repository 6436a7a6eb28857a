// A palette names models, and only tiles have models, so an entry reaches its group through a tile.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/nwn/palette.h"
#include "formats/nwn/set.h"

namespace difbuild::tileset {

struct PaletteLink {
    std::string name;
    std::string model;
    std::int32_t tile = 0;
    std::int32_t group = 0;
};

// The entries that reach exactly one tile and one group. Warns of the others, and of groups that none
// reaches.
std::vector<PaletteLink> link_palette(const nwn::Set& set, const std::vector<nwn::PaletteEntry>& entries,
                                      Diagnostics& diagnostics);

}  // namespace difbuild::tileset
