#include "base/data/serial.h"
#include "engine/cache/compression.h"
#include "engine/cache/result.h"
#include "engine/cache/shared_entry.h"
#include "fuzz.h"

// What the entries of the state and of a shared cache are made of.
void difbuild::fuzz(ByteView input) {
    if (input.empty()) return;
    const ByteView rest = input.substr(1);
    expect(unwrap_action_result(wrap_in_action_result(rest)) == rest);
    expect(std::max(entry_size_limit(rest), action_result_size_limit(rest)) <= std::uint64_t{1} << 30);
    if (input[0] % 3 == 0) expect(encode(decode<ResultHeader>(rest)).size() <= rest.size());
    if (input[0] % 3 == 1) expect(encode(decode<std::vector<Trace>>(rest)).size() <= rest.size());
    if (input[0] % 3 == 2) expect(decompress(compress(rest)) == rest);
    decompress(rest);
}
