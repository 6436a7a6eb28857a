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
};

// Lumels are row by row; a single one stands for all.
struct Lightmap {
    LumelGrid grid;
    std::vector<Rgb> normal;  // Empty for a surface that is not drawn.
    std::vector<Rgb> alarm;   // Empty if it is the same.
    std::vector<IntensityMap> animated;
};

enum class LightingModel : std::uint8_t { classic, smooth, none };
inline LightingModel lighting_model(std::string_view name, bool low_detail) {
    return low_detail         ? LightingModel::none
           : name == "smooth" ? LightingModel::smooth
                              : LightingModel::classic;
}

// With `none`, every lumel is white.
Table<SurfaceId, Lightmap> bake(const Solids& solids, const Shading& shading, const Surfaces& surfaces,
                                const Lights& lights, LightingModel model);

}  // namespace difbuild::compile
