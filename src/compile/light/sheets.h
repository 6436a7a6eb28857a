// A level's light as the file stores it.
#pragma once

#include "compile/light/lightmap.h"
#include "formats/dif/dif.h"
#include "formats/image/image.h"

namespace difbuild::compile {

struct Placement {
    LumelGrid grid;
    dif::Rectangle rectangle;
    image::Size sheet_size;
    std::uint32_t normal_sheet = 0;
    std::uint32_t alarm_sheet = 0xFF;
    dif::Run slots;
    std::uint32_t lumel = 0;  // As the map has it. The grid's is larger if the surface was coarsened.
};

struct Sheets {
    Table<SurfaceId, Placement> placements;
    dif::Lighting lighting;  // Its state data names surfaces by SurfaceId.
    std::uint32_t least_side = 0;
    // Evenly lit surfaces that got larger lumels, to keep within the sheet limit.
    std::uint32_t coarsened = 0;
};

// Packs other lightmaps under the same lights as those of `like`.
Sheets repacked(const Surfaces& surfaces, const Lightmaps& lightmaps, const Sheets& like);

}  // namespace difbuild::compile
