// The light on each surface, before it is packed into sheets.
#pragma once

#include "compile/lights.h"
#include "compile/surfaces/lumel_grid.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

using Rgb = std::array<std::uint8_t, 3>;

// How strongly one state of an animated light shines on each lumel.
struct IntensityMap {
    std::uint32_t light = 0;
    std::uint32_t state = 0;
    std::vector<std::uint8_t> lumels;
    friend bool operator==(const IntensityMap&, const IntensityMap&) = default;
};

// Lumels are row by row; a single one stands for all.
struct Lightmap {
    LumelGrid grid;
    std::vector<Rgb> normal;  // Empty for a surface that is not drawn.
    std::vector<Rgb> alarm;   // Empty if it is the same.
    std::vector<IntensityMap> animated;
};

using Lightmaps = Table<SurfaceId, Lightmap>;

}  // namespace difbuild::compile
