#include "assets/minimap/canvas.h"

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb_easy_font.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <cmath>
#include <string>

#include "formats/image/channel.h"

namespace difbuild::minimap {
namespace {

constexpr std::size_t longest_text = 80;

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : text.substr(0, longest_text)) {
        const bool continues_character = (c & 0xC0) == 0x80;
        if (!continues_character) result += c >= ' ' && c <= '~' ? c : '?';
    }
    return result;
}

// Scaled so that the shapes look equally large.
double distance(Shape shape, double x, double y) {
    if (shape == Shape::diamond) return (std::abs(x) + std::abs(y)) * 0.77;
    if (shape == Shape::square) return std::max(std::abs(x), std::abs(y)) * 1.1;
    return std::sqrt(x * x + y * y);
}

}  // namespace

void blend(image::Image& image, int x, int y, Colour colour, double opacity) {
    if (opacity <= 0 || static_cast<std::uint32_t>(x) >= image.width ||
        static_cast<std::uint32_t>(y) >= image.height) {
        return;
    }
    std::uint8_t* pixel = &image.pixels[(std::size_t{image.width} * y + x) * image.channels];
    const double below = (image.channels == 4 ? pixel[3] / 255.0 : 1) * (1 - opacity);
    for (std::size_t c = 0; c < 3; ++c) {
        pixel[c] = image::to_byte((colour[c] * opacity + pixel[c] * below) / (opacity + below));
    }
    if (image.channels == 4) pixel[3] = image::to_byte((opacity + below) * 255);
}

void fill(image::Image& image, int x, int y, int width, int height, Colour colour) {
    for (int row = y; row < y + height; ++row) {
        for (int column = x; column < x + width; ++column) blend(image, column, row, colour);
    }
}

void draw_marker(image::Image& image, double x, double y, double radius, Shape shape, Colour colour) {
    const double rim = std::max(1.0, radius / 4);
    const int reach = static_cast<int>((radius + rim) * 1.3) + 2;
    for (int row = static_cast<int>(y) - reach; row <= y + reach; ++row) {
        for (int column = static_cast<int>(x) - reach; column <= x + reach; ++column) {
            const double depth = radius + 0.5 - distance(shape, column + 0.5 - x, row + 0.5 - y);
            blend(image, column, row, {0, 0, 0}, std::min(depth + rim, 1.0) * 0.8);
            blend(image, column, row, colour, std::min(depth, 1.0));
        }
    }
}

int text_width(std::string_view text) {
    return stb_easy_font_width(printable(text).data());
}

void draw_text(image::Image& image, int x, int y, std::string_view text, int zoom, Colour colour) {
    struct Corner {
        float x, y, z, colour;
    };
    std::array<std::array<Corner, 4>, longest_text * 12> strokes;
    const int count =
        stb_easy_font_print(0, 0, printable(text).data(), nullptr, strokes.data(), sizeof strokes);
    for (int i = 0; i < count; ++i) {
        const Corner& from = strokes[i][0];
        const Corner& to = strokes[i][2];
        fill(image, x + from.x * zoom, y + from.y * zoom, (to.x - from.x) * zoom, (to.y - from.y) * zoom,
             colour);
    }
}

image::Image flattened(const image::Image& image, Colour background) {
    if (image.channels == 3) return image;
    image::Image result{image.width, image.height, 3, std::vector<std::uint8_t>(image.pixels.size() / 4 * 3)};
    for (std::size_t i = 0; i < image.pixels.size() / 4; ++i) {
        const int alpha = image.pixels[i * 4 + 3];
        for (std::size_t c = 0; c < 3; ++c) {
            result.pixels[i * 3 + c] =
                (image.pixels[i * 4 + c] * alpha + background[c] * (255 - alpha) + 127) / 255;
        }
    }
    return result;
}

}  // namespace difbuild::minimap
