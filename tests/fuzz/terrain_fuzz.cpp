// Seeds: tests/fuzz/seeds/*.dml
#include "formats/scenery/scenery.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    // The names come after more heights than a fuzzer's input holds, so those are put in.
    const Bytes terrain = Bytes(input.substr(0, 1)) + Bytes(196'600, '\0') + Bytes(input);
    expect(scenery::read_terrain(terrain).size() <= 8);
}
