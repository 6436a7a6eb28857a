// What an image's first bytes say of it, for every kind that a game takes, though we decode only some.
#pragma once

#include <string_view>

#include "formats/image/image.h"

namespace difbuild::image {

enum class Format : std::uint8_t { unknown, png, jpeg, gif, bmp, dds, tga, jng };

struct Header {
    Format format = Format::unknown;
    Size size;          // Zero if the header is cut off or damaged.
    bool grey = false;  // One channel of at most eight bits, and no transparency.
    bool cmyk = false;
};

Header read_header(ByteView bytes);

// The format that a file's extension promises, such as ".JPG"; and a format's usual name, such as "JPEG".
Format format_of_extension(std::string_view extension);
std::string_view format_name(Format format);

}  // namespace difbuild::image
