#include "formats/wad/wad.h"

#include <fmt/core.h>

#include <array>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::wad {
namespace {

constexpr std::size_t name_size = 16;

struct Entry {
    std::uint32_t position = 0;
    std::uint32_t stored_size = 0;
    std::uint32_t size = 0;
    char type = 0;
    std::uint8_t compression = 0;
    std::uint16_t padding = 0;
    std::array<char, name_size> name{};
};
static_assert(sizeof(Entry) == 32);

constexpr char palette_entry = '@';
constexpr char half_life_texture = 'C';  // In a WAD2 this is a status bar picture.
constexpr char quake_texture = 'D';

Texture read_texture(ByteView bytes, const Entry& entry, bool own_palette) {
    const std::string_view padded(entry.name.data(), name_size);
    Texture texture{std::string(padded.substr(0, padded.find('\0')))};
    ByteReader in(bytes);
    in.seek(std::size_t{entry.position} + name_size);
    texture.size = in.read<image::Size>();
    const auto mip_offsets = in.read<std::array<std::uint32_t, 4>>();
    try {
        image::check_size(texture.size);
    } catch (const Error& error) {
        throw Error(fmt::format("texture '{}': {}", texture.name, error.diagnostic().message));
    }
    in.seek(std::size_t{entry.position} + mip_offsets[0]);
    texture.indices = in.take(std::size_t{texture.size.width} * texture.size.height);
    if (own_palette) {
        in.seek(std::size_t{entry.position} + mip_offsets[3]);
        in.take(std::size_t{texture.size.width / 8} * (texture.size.height / 8));
        texture.palette = in.take(std::size_t{in.read<std::uint16_t>()} * 3);
    }
    return texture;
}

// Quake's palette is sixteen ramps of sixteen shades, of which the ninth to the fourteenth fall.
std::uint8_t grey_of(std::uint8_t index) {
    const bool falling = index >= 128 && index < 224;
    return 15 + 15 * (falling ? 15 - index % 16 : index % 16);
}

}  // namespace

std::vector<Texture> read(ByteView bytes) {
    const bool half_life = bytes.starts_with("WAD3");
    if (!half_life && !bytes.starts_with("WAD2")) {
        throw Error(
            "this is not a WAD2 or WAD3 texture archive; save it as one, or take it out of the wad key");
    }
    ByteReader in(bytes);
    in.seek(4);
    const auto count = in.read<std::uint32_t>();
    if (count > max_entries) {
        throw Error(
            fmt::format("the wad claims {} entries, over the limit of {}; split it", count, max_entries));
    }
    in.seek(in.read<std::uint32_t>());

    std::vector<Texture> textures;
    ByteView shared_palette;
    for (const Entry& entry : in.read_array<Entry>(count)) {
        if (entry.compression != 0) continue;  // The format has the field, but no method was ever defined.
        if (entry.type == palette_entry && entry.size == palette_size) {
            in.seek(entry.position);
            shared_palette = in.take(palette_size);
        } else if (entry.type == quake_texture || (half_life && entry.type == half_life_texture)) {
            textures.push_back(read_texture(bytes, entry, entry.type == half_life_texture));
        }
    }
    for (Texture& texture : textures) {
        if (texture.palette.empty()) texture.palette = shared_palette;
    }
    return textures;
}

image::Image to_image(const Texture& texture) {
    const bool masked = texture.name.starts_with('{');
    image::Image image{texture.size.width, texture.size.height, masked ? 4U : 3U};
    image.pixels.reserve(texture.indices.size() * image.channels);
    for (const std::uint8_t index : texture.indices) {
        const bool listed = index * std::size_t{3} + 2 < texture.palette.size();
        for (int c = 0; c < 3; ++c)
            image.pixels.push_back(listed ? texture.palette[index * 3 + c] : grey_of(index));
        if (masked) image.pixels.push_back(index == 255 ? 0 : 255);
    }
    return image;
}

}  // namespace difbuild::wad
