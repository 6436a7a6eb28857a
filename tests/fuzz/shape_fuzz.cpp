// Seeds: tests/fuzz/seeds/*.dts
#include "formats/scenery/scenery.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    expect(scenery::read_shape(input).size() <= scenery::max_images);
}
