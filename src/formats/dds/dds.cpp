#include "formats/dds/dds.h"

#include <fmt/core.h>
#include <squish.h>
#include <stb_dxt.h>

#include <algorithm>
#include <array>
#include <bit>

#include "base/diagnostics/diagnostic.h"
#include "base/threads/parallel.h"
#include "formats/image/channel.h"

namespace difbuild::dds {
namespace {

using image::Image;

constexpr std::uint32_t has_alpha = 1;
constexpr std::uint32_t has_four_cc = 4;
constexpr std::uint32_t has_rgb = 0x40;
constexpr std::uint32_t has_luminance = 0x20000;

struct Header {
    std::array<char, 4> magic{'D', 'D', 'S', ' '};
    std::uint32_t size = 124;
    std::uint32_t flags = 0;
    std::uint32_t height = 0;
    std::uint32_t width = 0;
    std::uint32_t pitch_or_size = 0;
    std::uint32_t depth = 0;
    std::uint32_t levels = 0;
    std::array<std::uint32_t, 11> reserved{};
    std::uint32_t pixel_format_size = 32;
    std::uint32_t pixel_flags = 0;
    std::array<char, 4> four_cc{};
    std::uint32_t bits = 0;
    std::array<std::uint32_t, 4> masks{};  // Red, green, blue, alpha.
    std::uint32_t caps = 0x401008;         // A texture with mip levels.
    std::array<std::uint32_t, 4> more_caps{};
};
static_assert(sizeof(Header) == 128);

// 4x4 pixels of RGBA.
using Block = std::array<std::uint8_t, 64>;

std::size_t blocks(std::uint32_t side) {
    return (side + 3) / 4;
}

Image blank(const Header& header, std::uint32_t channels) {
    return {header.width, header.height, channels,
            std::vector<std::uint8_t>(std::size_t{header.width} * header.height * channels)};
}

Image read_blocks(const Header& header, ByteReader& in) {
    const std::string_view kind(header.four_cc.data(), 4);
    if (kind != "DXT1" && kind != "DXT3" && kind != "DXT5") {
        throw Error("this kind of DDS is not supported; save it as DXT1, DXT3, DXT5 or uncompressed");
    }
    const int method = kind == "DXT1" ? squish::kDxt1 : kind == "DXT3" ? squish::kDxt3 : squish::kDxt5;
    const std::size_t block_size = kind == "DXT1" ? 8 : 16;
    const std::size_t across = blocks(header.width);
    const ByteView data = in.take(across * blocks(header.height) * block_size);
    Image image = blank(header, 4);
    // Block by block, since the library's whole-image call starts threads of its own.
    parallel_for(blocks(header.height), 32, [&](std::size_t row) {
        for (std::size_t column = 0; column < across; ++column) {
            Block block;
            squish::Decompress(block.data(), &data[(row * across + column) * block_size], method);
            for (std::size_t y = 0; y < 4 && row * 4 + y < image.height; ++y) {
                std::copy_n(&block[y * 16], std::min<std::size_t>(4, image.width - column * 4) * 4,
                            &image.pixels[((row * 4 + y) * image.width + column * 4) * 4]);
            }
        }
    });
    return image;
}

Image read_masked(Header header, ByteReader& in) {
    if ((header.pixel_flags & (has_rgb | has_luminance)) == 0 || header.bits == 0 || header.bits > 32 ||
        header.bits % 8 != 0) {
        throw Error("this kind of DDS is not supported; save it as DXT1, DXT3, DXT5 or 32-bit RGB");
    }
    if ((header.pixel_flags & has_luminance) != 0) header.masks[1] = header.masks[2] = header.masks[0];
    const std::size_t size = header.bits / 8;
    const std::size_t count = std::size_t{header.width} * header.height;
    const ByteView data = in.take(count * size);
    Image image = blank(header, (header.pixel_flags & has_alpha) != 0 && header.masks[3] != 0 ? 4 : 3);
    for (std::size_t channel = 0; channel < image.channels; ++channel) {
        const std::uint32_t mask = header.masks[channel];
        if (mask == 0) continue;
        const int shift = std::countr_zero(mask);
        const double scale = 255.0 / (mask >> shift);
        for (std::size_t i = 0; i < count; ++i) {
            std::uint32_t pixel = 0;
            std::memcpy(&pixel, &data[i * size], size);
            image.pixels[i * image.channels + channel] = image::to_byte(((pixel & mask) >> shift) * scale);
        }
    }
    return image;
}

// Beyond the edge, the last row or column repeats.
std::array<std::uint8_t, 4> rgba(const Image& image, std::size_t x, std::size_t y) {
    x = std::min<std::size_t>(x, image.width - 1);
    y = std::min<std::size_t>(y, image.height - 1);
    const std::uint8_t* pixel = &image.pixels[(y * image.width + x) * image.channels];
    return {pixel[0], pixel[1], pixel[2], image.channels == 4 ? pixel[3] : std::uint8_t{255}};
}

Bytes write_bgra(const Image& image) {
    Bytes out(std::size_t{image.width} * image.height * 4, '\0');
    parallel_for(image.height, 128, [&](std::size_t y) {
        for (std::size_t x = 0; x < image.width; ++x) {
            auto pixel = rgba(image, x, y);
            std::swap(pixel[0], pixel[2]);
            std::memcpy(&out[(y * image.width + x) * 4], pixel.data(), 4);
        }
    });
    return out;
}

// stb's encoder is about as exact as libsquish's best one, in a small part of its time.
Bytes write_blocks(const Image& image, bool alpha) {
    const std::size_t block_size = alpha ? 16 : 8;
    const std::size_t across = blocks(image.width);
    Bytes out(across * blocks(image.height) * block_size, '\0');
    parallel_for(blocks(image.height), 8, [&](std::size_t row) {
        for (std::size_t column = 0; column < across; ++column) {
            Block block;
            for (std::size_t i = 0; i < 16; ++i) {
                auto pixel = rgba(image, column * 4 + i % 4, row * 4 + i / 4);
                if (!alpha) pixel[3] = 255;
                std::copy_n(pixel.data(), 4, &block[i * 4]);
            }
            stb_compress_dxt_block(
                reinterpret_cast<std::uint8_t*>(&out[(row * across + column) * block_size]), block.data(),
                alpha ? 1 : 0, STB_DXT_HIGHQUAL);
        }
    });
    return out;
}

}  // namespace

bool is_dds(ByteView bytes) {
    return bytes.starts_with("DDS ");
}

Image read(ByteView bytes) {
    if (!is_dds(bytes)) throw Error("this is not a DDS image; save it again as one");
    ByteReader in(bytes);
    const auto header = in.read<Header>();
    image::check_size({header.width, header.height});
    return (header.pixel_flags & has_four_cc) != 0 ? read_blocks(header, in) : read_masked(header, in);
}

Bytes write(std::span<const Image> levels, Compression compression) {
    Header header{.height = levels[0].height,
                  .width = levels[0].width,
                  .levels = static_cast<std::uint32_t>(levels.size())};
    const bool alpha = compression == Compression::dxt5;
    if (compression == Compression::none) {
        header.flags = 0x2100F;
        header.pitch_or_size = header.width * 4;
        header.pixel_flags = has_rgb | has_alpha;
        header.bits = 32;
        header.masks = {0x00FF0000, 0x0000FF00, 0x000000FF, 0xFF000000};
    } else {
        header.flags = 0xA1007;
        header.pitch_or_size = blocks(header.width) * blocks(header.height) * (alpha ? 16 : 8);
        header.pixel_flags = has_four_cc;
        header.four_cc = {'D', 'X', 'T', alpha ? '5' : '1'};
    }
    Bytes out;
    append(out, header);
    for (const Image& level : levels) {
        out += compression == Compression::none ? write_bgra(level) : write_blocks(level, alpha);
    }
    return out;
}

}  // namespace difbuild::dds
