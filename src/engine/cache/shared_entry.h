// The bytes of an entry in a shared cache.
#pragma once

#include <optional>

#include "base/data/hash.h"

namespace difbuild {

// It is stored as `encode` writes it: the checksum, and then the other two, each after its size in four
// bytes.
struct SharedEntry {
    Hash checksum;  // Of the head, which has the hashes of the bodies.
    Bytes head;     // A zstd frame.
    Bytes bodies;
};

// For a reply that is still arriving: the most bytes that an entry with this beginning can have; 0 if no
// entry begins so.
std::uint64_t entry_size_limit(ByteView beginning);

// bazel-remote checks that whatever is stored under a key is an ActionResult, a Protocol Buffers message of
// Bazel's Remote Execution API. So for that server an entry is wrapped in one, as the field `stdout_raw`.
Bytes wrap_in_action_result(ByteView entry);
// The entry, or as much of it as has arrived. Nothing if the message does not begin with that field.
std::optional<ByteView> unwrap_action_result(ByteView message);
// As entry_size_limit, for a wrapped entry.
std::uint64_t action_result_size_limit(ByteView beginning);

}  // namespace difbuild
