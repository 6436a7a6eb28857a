// Seeds: tests/formats/images/*
#include "formats/image/header.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    image::read_header(input);
    const image::Size size = image::read_size(input);
    if (std::uint64_t{size.width} * size.height > 1 << 16) return;  // Larger ones only take longer.
    const image::Image picture = image::read(input);
    expect(image::Size{picture.width, picture.height} == size);
    expect(picture.pixels.size() == std::size_t{picture.channels} * size.width * size.height);
}
