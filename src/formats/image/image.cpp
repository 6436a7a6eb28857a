#include "formats/image/image.h"

#include <fmt/core.h>

#include "formats/image/codecs.h"

namespace difbuild::image {
namespace {

constexpr ByteView jpeg_signature = "\xFF\xD8\xFF";
constexpr ByteView jpeg_ending = "\xFF\xD9";
constexpr ByteView png_ending = "IEND\xAE\x42\x60\x82";

Size stated_size(ByteView bytes) {
    if (bytes.starts_with(png_signature)) return read_png_size(bytes);
    if (bytes.starts_with(jpeg_signature)) return read_jpeg_size(bytes);
    if (const auto size = read_tga_size(bytes)) return *size;
    throw Error(bytes.empty() ? "the image file is empty; save it again"
                              : "this is not a PNG, JPEG or TGA image; save it in one of those formats");
}

}  // namespace

Error damaged(std::string_view format, std::string_view cause) {
    return Error(fmt::format("the {} image is cut off or damaged ({}); save it again", format, cause));
}

void check_size(Size size) {
    if (size.width == 0 || size.height == 0) {
        throw Error(
            fmt::format("the image is {}x{} and so has no pixels; save it again", size.width, size.height));
    }
    if (size.width > max_side || size.height > max_side ||
        std::uint64_t{size.width} * size.height > max_pixels) {
        throw Error(
            fmt::format("the image is {}x{}, over the limit of {} a side or {} megapixels; scale it down",
                        size.width, size.height, max_side, max_pixels >> 20));
    }
}

Size read_size(ByteView bytes) {
    const Size size = stated_size(bytes);
    check_size(size);
    return size;
}

void check_ending(ByteView bytes) {
    const bool is_png = bytes.starts_with(png_signature);
    const ByteView ending = is_png ? png_ending : jpeg_ending;
    if (bytes.ends_with(ending)) return;
    // Some programs add data of their own after the end.
    read(bytes);
    // With all its pixels there, the engines' libpng still fails on a file that lacks its last chunk.
    if (is_png && bytes.rfind(ending) == ByteView::npos) throw damaged("PNG", "it ends early");
}

Image read(ByteView bytes) {
    check_size(stated_size(bytes));
    if (bytes.starts_with(png_signature)) return read_png(bytes);
    if (bytes.starts_with(jpeg_signature)) return read_jpeg(bytes);
    return read_tga(bytes);
}

}  // namespace difbuild::image
