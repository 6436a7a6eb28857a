// Seeds: tests/fuzz/seeds/*.con
#include <cmath>

#include "formats/battlefield/con_script.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    expect(std::isfinite(battlefield::read_script(input).world_size.value_or(0)));
}
