// Seeds: tests/fuzz/seeds/*.dml
#include "formats/scenery/scenery.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const std::size_t lines = scenery::read_sky(input).size();
    expect(lines <= scenery::max_images && scenery::read_animation(input).size() == lines);
}
