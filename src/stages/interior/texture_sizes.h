#pragma once

#include "compile/link/link.h"
#include "engine/stage.h"
#include "scan/stock_textures.h"

namespace difbuild::stages {

struct MeasuredTextures {
    compile::TextureSizes sizes;
    std::vector<scan::Texture> textures;  // Those that need an image.
    std::vector<scan::Lookup> wads;
};

// A damaged image or wad is reported, and counts as 16 x 16. The `embedded` images are not looked for.
MeasuredTextures measure_textures(FileView& files, scan::SearchSettings settings,
                                  const compile::TextureNames& names, Diagnostics& diagnostics,
                                  const scan::Destination& destination = {},
                                  std::span<const NamedFile> embedded = {});

}  // namespace difbuild::stages
