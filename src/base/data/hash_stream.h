#pragma once

#include "base/data/byte_sink.h"
#include "base/data/hash.h"

namespace difbuild {

struct Fingerprint {
    Hash hash;
    std::uint64_t size = 0;
};

// Of all that `write` puts in the sink. The hash is what hash_of gives for those bytes in one piece.
Fingerprint fingerprint_of(const std::function<void(ByteSink&)>& write);

}  // namespace difbuild
