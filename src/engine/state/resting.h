// A target that was built on request is absent from most later builds. It rests, rather than being forgotten,
// for as long as its source is there.
#pragma once

#include "engine/state/record.h"

namespace difbuild {

// The mark is kept among the records, under the complement of the target's id, and holds its source's path.
inline void mark_as_requested(State& state, const Target& target) {
    if (state.writable()) state.put(State::Section::records, ~record_id(target), target.sources.front().path);
}

inline bool is_resting(State& state, const Disk& disk, std::uint64_t record) {
    const std::optional<Bytes> source = state.get(State::Section::records, ~record);
    return source && disk.stamp(*source).exists();
}

inline void forget_request(State& state, std::uint64_t record) {
    state.erase(State::Section::records, ~record);
}

}  // namespace difbuild
