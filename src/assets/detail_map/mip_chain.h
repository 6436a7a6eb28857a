#pragma once

#include <vector>

#include "formats/image/image.h"

namespace difbuild::detail_map {

using MipChain = std::vector<image::Image>;

// The image, then ever smaller ones down to one pixel; a chain that stops earlier sparkles in the distance.
// Each is the exact area average of the first, rounded once, so odd sizes lose no row or column.
MipChain mip_chain(image::Image image);

}  // namespace difbuild::detail_map
