#pragma once

#include <cstdint>
#include <vector>

#include "base/bytes.h"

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

// These tell the format from the content, and throw Error.
Size read_size(ByteView bytes);
Image read(ByteView bytes);

Bytes write_png(const Image& image);
Bytes write_jpeg(const Image& image, int quality);

}  // namespace difbuild::image
