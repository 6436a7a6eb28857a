// DirectDraw Surface: the one texture format here that holds mip levels.
#pragma once

#include <cstdint>
#include <span>

#include "base/data/bytes.h"
#include "formats/image/image.h"

namespace difbuild::dds {

enum class Compression : std::uint8_t { none, dxt1, dxt5 };

bool is_dds(ByteView bytes);
// Reads the largest mip level of a DXT1, DXT3, DXT5 or uncompressed file. Throws Error.
image::Image read(ByteView bytes);
// `levels` are the mip levels, the largest first. Without compression the file is 32-bit BGRA. DXT1 drops
// alpha.
Bytes write(std::span<const image::Image> levels, Compression compression);

}  // namespace difbuild::dds
