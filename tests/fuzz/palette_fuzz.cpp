// Seeds: examples/tileset/*.itp tests/fuzz/seeds/*.itp
#include "formats/nwn/palette.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    for (const nwn::PaletteEntry& entry : nwn::read_palette(input)) expect(!entry.resref.empty());
}
