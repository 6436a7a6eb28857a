#include "formats/scenery/scenery.h"

#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/lines.h"

namespace difbuild::scenery {
namespace {

// Older shapes are one stream, in which the materials can be found only by decoding every mesh.
constexpr int oldest_shape = 19;
constexpr int newest_shape = 26;
constexpr int first_shape_with_scaling = 22;
constexpr std::uint32_t animated_material_flag = 1U << 27;

constexpr int first_terrain_with_materials = 7;
constexpr std::size_t terrain_squares = std::size_t{256} * 256;
constexpr int terrain_layers = 8;

void check_count(std::size_t images) {
    if (images > max_images)
        throw Error(fmt::format("the file is over the limit of {} images; use fewer", max_images));
}

void skip_words(ByteReader& in, std::size_t count) {
    in.require(count, 4);
    in.take(count * 4);
}

std::string read_name(ByteReader& in) {
    return std::string(in.take(in.read<std::uint8_t>()));
}

// A sequence is a fixed part, and then sets of bits that say what it animates.
void skip_sequence(ByteReader& in, int version) {
    const bool scales = version >= first_shape_with_scaling;
    in.take(scales ? 15 * 4 : (12 * 4) + 3);
    for (int set = 0; set < (scales ? 8 : 6); ++set) {
        skip_words(in, 1);
        skip_words(in, in.read<std::uint32_t>());
    }
}

}  // namespace

std::vector<ImageName> read_shape(ByteView bytes) {
    ByteReader in(bytes);
    const int version = in.read<std::uint16_t>();
    if (version < oldest_shape || version > newest_shape) {
        throw Error(
            fmt::format("this is no shape of version {} to {}; export it again", oldest_shape, newest_shape));
    }
    in.take(2);  // The exporter's version.
    const auto words_of_geometry = in.read<std::uint32_t>();
    skip_words(in, 2);  // Where the geometry's 16-bit and 8-bit values begin.
    skip_words(in, words_of_geometry);
    for (auto sequences = in.read<std::uint32_t>(); sequences > 0; --sequences) skip_sequence(in, version);

    if (in.read<std::uint8_t>() != 1)
        throw Error("the shape's list of materials is damaged; export it again");
    const auto count = in.read<std::uint32_t>();
    check_count(count);
    std::vector<ImageName> images(count);
    for (ImageName& image : images) image.name = read_name(in);
    for (ImageName& image : images) image.animated = (in.read<std::uint32_t>() & animated_material_flag) != 0;
    std::erase_if(images, [](const ImageName& image) { return image.name.empty(); });
    return images;
}

std::vector<ImageName> read_terrain(ByteView bytes) {
    ByteReader in(bytes);
    if (in.read<std::uint8_t>() >= first_terrain_with_materials) return {};
    in.take(terrain_squares * 3);  // Two bytes of height and one of flags for each.
    std::vector<ImageName> images;
    for (int layer = 0; layer < terrain_layers; ++layer) {
        if (std::string name = read_name(in); !name.empty()) images.push_back({std::move(name)});
    }
    return images;
}

std::vector<ImageName> read_sky(std::string_view text) {
    if (text.find('\0') != std::string_view::npos)
        throw Error("this is not plain text; save it as UTF-8 or ANSI, with one image on each line");
    std::vector<ImageName> images;
    for_each_line(text, [&](int number, std::string_view line) {
        check_count(images.size() + 1);
        images.push_back({std::string(line), number});
    });
    return images;
}

std::vector<ImageName> read_animation(std::string_view text) {
    std::vector<ImageName> images = read_sky(text);
    for (ImageName& image : images) image.name = image.name.substr(0, image.name.find_first_of(" \t"));
    return images;
}

}  // namespace difbuild::scenery
