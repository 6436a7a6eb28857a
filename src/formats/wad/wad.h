// The texture archives of Quake (WAD2) and Half-Life (WAD3), which level editors show textures from.
#pragma once

#include <string>
#include <vector>

#include "base/data/bytes.h"
#include "formats/image/image.h"

namespace difbuild::wad {

constexpr std::size_t palette_size = 768;  // 256 colours, as RGB.
constexpr std::uint32_t max_entries = 1 << 20;

// The views point into the bytes that were read.
struct Texture {
    std::string name;
    image::Size size;
    ByteView indices;  // A byte a pixel, top row first.
    ByteView palette;  // Empty in a WAD2 that has no palette entry; Quake keeps it in palette.lmp.
};

// Entries that are not textures are left out. Throws Error.
std::vector<Texture> read(ByteView bytes);

// Without a palette the picture is grey. In a name that starts with '{', colour 255 is transparent.
image::Image to_image(const Texture& texture);

}  // namespace difbuild::wad
