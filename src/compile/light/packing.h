#pragma once

#include <functional>
#include <span>
#include <vector>

#include "formats/dif/dif.h"
#include "formats/image/image.h"
#include "geometry/vec.h"

namespace difbuild::compile {

struct PackedSheet {
    image::Size size;
    std::vector<std::uint32_t> rectangles;
};

// Sets each rectangle's x and y, leaving room for its border. Sheets are never wider than tall, and their
// last row and column stay free: TGE needs both.
std::vector<PackedSheet> pack(std::span<dif::Rectangle> rectangles, std::uint32_t least_side);

// The same on a few more sheets, each of which holds rectangles whose places are close together. If one
// comes, goes or changes its size, only the sheets of its neighbourhood are packed otherwise.
std::vector<PackedSheet> pack_by_place(std::span<dif::Rectangle> rectangles,
                                       const std::function<geometry::Vec3(std::uint32_t)>& place,
                                       std::uint32_t least_side);

}  // namespace difbuild::compile
