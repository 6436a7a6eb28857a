// Seeds: tests/**/*.map examples/**/*.map
#include "formats/map/map.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    Diagnostics diagnostics;
    const map::Map first = map::read(input, diagnostics);
    if (diagnostics.failed()) return;
    const std::string written = map::write(first);
    const map::Map second = map::read(written, diagnostics);
    expect(!diagnostics.failed() && second.entities.size() == first.entities.size());
}
