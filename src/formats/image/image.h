// Pictures in PNG, JPEG and TGA, in every variant that paint programs save.
#pragma once

#include <cstdint>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::image {

struct Size {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    friend bool operator==(const Size&, const Size&) = default;
};

// Eight bits a channel, top row first.
struct Image {
    std::uint32_t width = 0;
    std::uint32_t height = 0;
    std::uint32_t channels = 3;  // 3 for RGB, 4 for RGBA.
    std::vector<std::uint8_t> pixels;
};

// A larger image is refused before anything is allocated for it.
constexpr std::uint32_t max_side = 16384;
constexpr std::uint64_t max_pixels = std::uint64_t{8192} * 8192;
// Throws Error if the size is zero or over the limits.
void check_size(Size size);

// These tell the format from the content, and throw Error. `read_size` looks at the header alone. `read`
// gives RGBA if the file has transparency and otherwise RGB; like the engines, it ignores gamma and colour
// profiles.
Size read_size(ByteView bytes);
Image read(ByteView bytes);
// Throws Error if the file is cut short. One that ends as its format should is not decoded, so this is quick,
// and only `read` finds damage in the middle.
void check_ending(ByteView bytes);

// The same pixels always give the same bytes. The PNG has only the chunks that every engine's libpng knows.
Bytes write_png(const Image& image);
Bytes write_jpeg(const Image& image, int quality);  // Drops alpha.
Bytes write_tga(const Image& image);

}  // namespace difbuild::image
