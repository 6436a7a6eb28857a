#pragma once

#include "formats/image/image.h"

namespace difbuild::image {

// As write_png, but smaller and quicker for a picture that is made of tiles a few pixels wide, and larger for
// any other.
Bytes write_mosaic_png(const Image& image);

}  // namespace difbuild::image
