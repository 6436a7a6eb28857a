// The bytes of an entry in a shared cache, as far as they can be judged while they are still arriving.
//
// An entry is a checksum of 16 bytes, a head and the bodies. The last two each follow their size, in four
// bytes, and the head is a zstd frame.
#pragma once

#include <optional>

#include "base/data/bytes.h"

namespace difbuild {

// The most bytes that an entry with this beginning can have; 0 if no entry begins so.
std::uint64_t entry_size_limit(ByteView beginning);

// bazel-remote checks that whatever is stored under a key is an ActionResult, a Protocol Buffers message of
// Bazel's Remote Execution API. So for that server an entry is wrapped in one, as the field `stdout_raw`.
Bytes wrap_in_action_result(ByteView entry);
// The entry, or as much of it as has arrived. Nothing if the message does not begin with that field.
std::optional<ByteView> unwrap_action_result(ByteView message);
// As entry_size_limit, for a wrapped entry.
std::uint64_t action_result_size_limit(ByteView beginning);

}  // namespace difbuild
