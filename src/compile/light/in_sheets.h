#pragma once

#include "compile/light/sheets.h"

namespace difbuild::compile {

// Packs and encodes the lightmaps. `lighting` comes with its colours and its animated lights.
Sheets in_sheets(const Surfaces& surfaces, Table<SurfaceId, Lightmap> lightmaps, dif::Lighting lighting,
                 std::uint32_t least_side);

}  // namespace difbuild::compile
