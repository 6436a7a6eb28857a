// Seeds: examples/randomize/*.weights
#include "assets/randomize/randomize.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    Diagnostics diagnostics;
    for (const auto& [type, weight] : randomize::read_weights(input, diagnostics)) expect(weight >= 0);
}
