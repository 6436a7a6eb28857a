// Cuts pieces into patches, each of which can be one surface: all of it is lit from outside or none is, and
// it is small enough for one lightmap.
#pragma once

#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

struct Patch {
    SideId side{};
    Slice corners;  // These two are runs of the lists in Patches.
    Slice zones;
    std::uint32_t flags = 0;  // As a Surface's.
};

struct Patches {
    std::vector<Vec3> corners;
    std::vector<ZoneId> zones;
    std::vector<Patch> items;
};

// The result is a batch from each parallel task; one after the other they keep the pieces' order. Throws
// Error if the faces need far more lumels than a file can hold.
std::vector<Patches> cut_patches(const Solids& solids, const Bsp& bsp, const Shading& shading,
                                 const Table<ZoneId, std::uint8_t>& outside_lit, bool cut_at_screens);

}  // namespace difbuild::compile
