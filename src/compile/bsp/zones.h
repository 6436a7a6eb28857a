#pragma once

#include "compile/bsp/bsp.h"
#include "compile/bsp/cells.h"

namespace difbuild::compile {

struct Zones {
    std::uint32_t count = 1;
    std::vector<ZoneId> of_cell;
    std::vector<Portal> portals;
    std::vector<Vec3> leak;
};

// Warns of each portal that seals nothing.
Zones find_zones(const Solids& solids, const Cells& cells, bool keep_sealed_rooms, Diagnostics& diagnostics);

}  // namespace difbuild::compile
