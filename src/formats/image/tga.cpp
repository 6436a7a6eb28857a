// stb decodes. It takes a cut-off file for a whole one, so the length is checked here first.
#include <stb_image.h>
#include <stb_image_write.h>

#include <memory>

#include "formats/image/codecs.h"

namespace difbuild::image {
namespace {

constexpr std::size_t header_size = 18;

struct Header {
    Size size;
    std::size_t pixels_at = 0;
    std::size_t pixel_size = 0;
    bool run_length = false;
    bool alpha = false;
};

std::optional<Header> read_header(ByteView bytes) {
    if (bytes.size() < header_size) return std::nullopt;
    ByteReader in(bytes);
    const auto comment_size = in.read<std::uint8_t>();
    const auto has_palette = in.read<std::uint8_t>();
    const auto type = in.read<std::uint8_t>();
    in.take(2);
    const auto palette_length = in.read<std::uint16_t>();
    const auto palette_bits = in.read<std::uint8_t>();
    in.take(4);
    const Size size{in.read<std::uint16_t>(), in.read<std::uint16_t>()};
    const auto bits = in.read<std::uint8_t>();

    enum Kind { indexed = 1, colour = 2, grey = 3 };
    const int kind = type & ~8;
    if (kind < indexed || kind > grey || has_palette != (kind == indexed ? 1 : 0)) return std::nullopt;
    if (bits != 8 && bits != 15 && bits != 16 && bits != 24 && bits != 32) return std::nullopt;
    const std::size_t palette_size = has_palette * palette_length * ((palette_bits + 7U) / 8);
    return Header{.size = size,
                  .pixels_at = header_size + comment_size + palette_size,
                  .pixel_size = (bits + 7U) / 8,
                  .run_length = kind != type,
                  .alpha = (kind == indexed ? palette_bits : bits) == 32 || (kind == grey && bits == 16)};
}

void require_all_pixels(ByteView bytes, const Header& header) {
    ByteReader in(bytes);
    in.seek(header.pixels_at);
    const std::size_t count = std::size_t{header.size.width} * header.size.height;
    if (!header.run_length) return in.require(count, header.pixel_size);
    for (std::size_t seen = 0; seen < count;) {
        const auto packet = in.read<std::uint8_t>();
        const std::size_t length = (packet & 0x7F) + 1;
        in.take(((packet & 0x80) != 0 ? 1 : length) * header.pixel_size);
        seen += length;
    }
}

}  // namespace

std::optional<Size> read_tga_size(ByteView bytes) {
    const auto header = read_header(bytes);
    return header ? std::optional(header->size) : std::nullopt;
}

Image read_tga(ByteView bytes) {
    const auto header = read_header(bytes);
    if (!header) throw damaged("TGA", "it has no header");
    require_all_pixels(bytes, *header);
    const int channels = header->alpha ? 4 : 3;
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                              &width, &height, nullptr, channels),
        stbi_image_free);
    if (!pixels) throw damaged("TGA", stbi_failure_reason());
    Image image{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height),
                static_cast<std::uint32_t>(channels)};
    image.pixels.assign(pixels.get(),
                        pixels.get() + std::size_t{image.width} * image.height * image.channels);
    return image;
}

Bytes write_tga(const Image& image) {
    Bytes out;
    const auto keep = [](void* bytes, void* data, int size) {
        static_cast<Bytes*>(bytes)->append(static_cast<const char*>(data), size);
    };
    stbi_write_tga_to_func(keep, &out, static_cast<int>(image.width), static_cast<int>(image.height),
                           static_cast<int>(image.channels), image.pixels.data());
    return out;
}

}  // namespace difbuild::image
