// Groups a tree's leaves into zones, and finds the portals between those.
#pragma once

#include "compile/bsp/bsp.h"
#include "compile/bsp/division.h"

namespace difbuild::compile {

struct Zones {
    std::uint32_t count = 1;
    std::vector<ZoneId> of_cell;  // By leaf number.
    std::vector<Portal> portals;
    std::vector<Vec3> leak;  // See Bsp::leak.
};

// Warns of each portal that seals nothing.
Zones find_zones(const Solids& solids, const Division& division, bool keep_sealed_rooms,
                 Diagnostics& diagnostics);

}  // namespace difbuild::compile
