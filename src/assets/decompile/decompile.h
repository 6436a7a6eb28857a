// Maps back from a .dif, such that compiling them gives the same interior but for its lighting.
#pragma once

#include <functional>
#include <optional>

#include "formats/dif/dif.h"
#include "formats/image/image.h"
#include "formats/map/map.h"

namespace difbuild::decompile {

// One for each digit of NAME_0.map to NAME_9.map.
constexpr std::size_t max_levels = 10;

struct Settings {
    // The size of a texture's image, which a .dif has baked into its alignments. It is asked once for each
    // texture that is drawn, by the name that the map gets.
    std::function<std::optional<image::Size>(const std::string& texture)> image_size;
    // A step is about one polygon tested against one plane.
    std::uint64_t max_steps = 1'000'000'000;
};

// What is assumed of an image that was not found.
constexpr image::Size assumed_size{256, 256};

struct Result {
    std::vector<map::Map> levels;             // At least one. The first has the doors and entities.
    std::vector<std::string> missing_images;  // In order of first use.
};

// Takes any file that dif::read returns, and reports what it cannot recover. Throws Error past a limit.
Result decompile(const dif::File& file, const Settings& settings, Diagnostics& diagnostics);

// The text of a map, with the heading from which TrenchBroom learns its game and dialect.
std::string to_text(const map::Map& map);

}  // namespace difbuild::decompile
