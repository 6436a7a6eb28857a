#include "base/data/hash_stream.h"

#include <xxhash.h>

#include <memory>

namespace difbuild {

Fingerprint fingerprint_of(const std::function<void(ByteSink&)>& write) {
    const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(), XXH3_freeState);
    if (!state) throw std::bad_alloc();
    XXH3_128bits_reset(state.get());
    std::uint64_t size = 0;
    ByteSink sink([&](ByteView piece) {
        XXH3_128bits_update(state.get(), piece.data(), piece.size());
        size += piece.size();
    });
    write(sink);
    sink.flush();
    const XXH128_hash_t hash = XXH3_128bits_digest(state.get());
    return {{hash.low64, hash.high64}, size};
}

}  // namespace difbuild
