#pragma once

#include "compile/link/link.h"
#include "scan/stock_textures.h"

namespace difbuild::stages {

struct MeasuredTextures {
    compile::TextureSizes sizes;
    std::vector<scan::Texture> textures;  // Those that need an image.
    std::vector<scan::Lookup> wads;
};

// A damaged image or wad is reported, and counts as 16 x 16.
MeasuredTextures measure_textures(FileView& files, scan::SearchSettings settings,
                                  const compile::TextureNames& names, Diagnostics& diagnostics,
                                  const scan::Destination& destination = {});

}  // namespace difbuild::stages
