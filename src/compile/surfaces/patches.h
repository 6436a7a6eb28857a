// Cuts pieces until each can be one surface: lit from outside or not, and small enough for a lightmap.
#pragma once

#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

struct Patch {
    SideId side{};
    Slice corners;
    Slice zones;
    std::uint32_t flags = 0;  // As a Surface's.
};

struct Patches {
    std::vector<Vec3> corners;
    std::vector<ZoneId> zones;
    std::vector<Patch> items;
};

// In batches, which keep the pieces' order.
std::vector<Patches> cut_patches(const Solids& solids, const Bsp& bsp, const Shading& shading,
                                 const Table<ZoneId, std::uint8_t>& outside_lit);

}  // namespace difbuild::compile
