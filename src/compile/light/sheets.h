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
};

struct Sheets {
    Table<SurfaceId, Placement> placements;
    dif::Lighting lighting;  // Its state data names surfaces by SurfaceId.
    std::uint32_t coarsened =
        0;  // Evenly lit surfaces that got larger lumels, to keep within the sheet limit.
};

// Bakes and packs. Moving parts are white whatever the model.
Sheets light(const Solids& solids, const Shading& shading, const Surfaces& surfaces, const Lights& lights,
             LightingModel model);

}  // namespace difbuild::compile
