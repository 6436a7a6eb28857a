#pragma once

#include <span>
#include <vector>

#include "formats/dif/dif.h"
#include "formats/image/image.h"

namespace difbuild::compile {

struct PackedSheet {
    image::Size size;
    std::vector<std::uint32_t> rectangles;
};

// Sets each rectangle's x and y, leaving room for its border. Sheets are never wider than tall, and their
// last row and column stay free: TGE needs both.
std::vector<PackedSheet> pack(std::span<dif::Rectangle> rectangles, std::uint32_t least_side);

}  // namespace difbuild::compile
