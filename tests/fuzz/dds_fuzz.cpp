// Seeds: tests/fuzz/seeds/*.dds
#include "formats/dds/dds.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const image::Image picture = dds::read(input);
    expect(picture.pixels.size() == std::size_t{picture.channels} * picture.width * picture.height);
}
