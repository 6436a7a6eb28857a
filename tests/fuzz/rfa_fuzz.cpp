// Seeds: examples/minimap/levels/*.rfa tests/fuzz/seeds/*.rfa
#include "assets/minimap/level.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const minimap::Frame frame = minimap::frame_of(minimap::level_in_archives({{"level.rfa", input}}));
    expect(frame.width > 0 && frame.height > 0);
}
