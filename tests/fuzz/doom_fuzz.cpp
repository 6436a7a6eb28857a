// Seeds: examples/randomize/*.wad
#include "assets/randomize/originals.h"
#include "assets/randomize/randomize.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const doom::Wad wad(input);
    const Bytes result = randomize::randomized(wad, nullptr, {.shuffle = input.size() % 2 == 0});
    try {
        expect(randomize::restored(result, randomize::save_originals(wad)) == input);
    } catch (const Error&) {
        expect(false);  // Whatever can be randomized can be restored.
    }
}
