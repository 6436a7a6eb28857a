// Direct3D's add-signed detail mapping, done ahead of time. The arithmetic is on stored values, with no gamma
// conversion, as on the hardware.
#pragma once

#include <array>
#include <cstdint>

#include "formats/image/image.h"

namespace difbuild::detail_map {

// How often the detail map repeats, across and down, in one colour map.
using Scale = std::array<double, 2>;

// clamp(colour + detail - 128), with the colour map's alpha. Both maps wrap, and are filtered trilinearly.
image::Image bake(const image::Image& colour, const image::Image& detail, Scale scale, image::Size size);

// What the engine shows: 2 x clamp(shadow + vertex light) x baked. The shadow map, which may be null, is
// stretched over the texture.
image::Image lit(const image::Image& baked, const image::Image* shadow,
                 std::array<std::uint8_t, 3> vertex_light);

std::array<double, 3> mean_colour(const image::Image& image);
// Whether tiling this over a surface leaves its brightness about as it was.
bool is_centred(const image::Image& detail);
// Shifts each channel so that its mean is 128.
image::Image recentred(image::Image detail);

}  // namespace difbuild::detail_map
