// The little drawing that a plot needs. Whatever falls outside the image is clipped.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "formats/image/image.h"

namespace difbuild::minimap {

using Colour = std::array<std::uint8_t, 3>;

enum class Shape : std::uint8_t { disc, diamond, square };

// Lays the colour over a pixel, which may itself be transparent.
void blend(image::Image& image, int x, int y, Colour colour, double opacity = 1);
void fill(image::Image& image, int x, int y, int width, int height, Colour colour);
// The marker gets a dark rim, so that it shows on any ground.
void draw_marker(image::Image& image, double x, double y, double radius, Shape shape, Colour colour);

// The font has ASCII only; any other character is drawn as '?'. `zoom` is the size of its pixels.
constexpr int text_height = 8;
int text_width(std::string_view text);
void draw_text(image::Image& image, int x, int y, std::string_view text, int zoom, Colour colour);

// The image laid over a plain background, for formats that have no alpha.
image::Image flattened(const image::Image& image, Colour background);

}  // namespace difbuild::minimap
