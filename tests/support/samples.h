// Small files for tests to put in a project.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "formats/image/image.h"

namespace difbuild::test {

inline image::Image flat_image(std::uint32_t width, std::uint32_t height,
                               std::array<std::uint8_t, 3> colour = {}) {
    image::Image image{width, height};
    for (std::uint32_t i = 0; i < width * height; ++i)
        image.pixels.insert(image.pixels.end(), colour.begin(), colour.end());
    return image;
}

inline Bytes png(std::uint32_t side, std::uint8_t red = 0) {
    return image::write_png(flat_image(side, side, {red}));
}

// One square texture, all of colour 1. A WAD3 has a palette, in which that is (10, 20, 30); a WAD2 has none.
inline Bytes wad_with(std::string name, std::uint32_t side, int version = 3) {
    name.resize(16);
    Bytes lump = name;
    std::uint32_t offset = 40;
    append(lump, std::array{side, side});
    for (std::uint32_t mip = side; mip >= side / 8; mip /= 2) {
        append(lump, offset);
        offset += mip * mip;
    }
    lump.resize(offset, '\1');
    if (version == 3) lump += Bytes("\0\1\0\0\0\x0A\x14\x1E", 8) + Bytes(762, '\0');

    const auto size = static_cast<std::uint32_t>(lump.size());
    Bytes wad = "WAD" + std::to_string(version);
    append(wad, std::array{1U, 12 + size});
    wad += lump;
    append(wad, std::array{12U, size, size, version == 3 ? 0x43U : 0x44U});
    return wad + name;
}

}  // namespace difbuild::test
