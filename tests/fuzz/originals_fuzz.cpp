// Seeds: tests/fuzz/seeds/*.originals
#include "assets/randomize/originals.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const Bytes wad(1024, 'x');
    expect(randomize::restored(wad, input).size() <= wad.size());
}
