// Lightmaps back out of their sheets, for a level that is split after it has been lit.
#pragma once

#include "compile/light/sheets.h"

namespace difbuild::compile {

Table<SurfaceId, Lightmap> unpacked(const Sheets& sheets);

// The same light on a grid over some of the surface. Only an even lightmap may get another size of lumel.
Lightmap cropped(const Lightmap& lightmap, const LumelGrid& grid);

}  // namespace difbuild::compile
