// A fuzz target defines `fuzz`. It may throw Error, which is how bad input is refused; anything else that it
// throws, a failed `expect`, or a sanitizer's report is a bug. See `run`.
#pragma once

#include <cstdlib>

#include "base/data/bytes.h"
#include "base/diagnostics/diagnostic.h"

namespace difbuild {

void fuzz(ByteView input);

inline void expect(bool promise) {
    if (!promise) std::abort();
}

}  // namespace difbuild

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of one file.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        difbuild::fuzz({data, size});
    } catch (const difbuild::Error& refusal) {
        difbuild::expect(!refusal.diagnostic().message.empty());
    }
    return 0;
}
