// The readers of each format, among which image.cpp chooses. Each expects bytes that begin as its format
// does.
#pragma once

#include <optional>

#include "base/diagnostics/diagnostic.h"
#include "formats/image/image.h"

namespace difbuild::image {

constexpr ByteView png_signature = "\x89PNG\r\n\x1a\n";

Size read_png_size(ByteView bytes);
Image read_png(ByteView bytes);

Size read_jpeg_size(ByteView bytes);
Image read_jpeg(ByteView bytes);

// TGA has no signature: this gives nothing unless the header is plausible.
std::optional<Size> read_tga_size(ByteView bytes);
Image read_tga(ByteView bytes);

Error damaged(std::string_view format, std::string_view cause);

}  // namespace difbuild::image
