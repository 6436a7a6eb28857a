#include "base/data/serial.h"
#include "engine/cache/result.h"
#include "fuzz.h"

// What the entries of the state and of a shared cache are made of.
void difbuild::fuzz(ByteView input) {
    if (input.empty()) return;
    const ByteView rest = input.substr(1);
    if (input[0] % 3 == 0) expect(encode(decode<ResultHeader>(rest)).size() <= rest.size());
    if (input[0] % 3 == 1) expect(encode(decode<std::vector<Trace>>(rest)).size() <= rest.size());
    if (input[0] % 3 == 2) expect(decompress(compress(rest)) == rest);
    decompress(rest);
}
