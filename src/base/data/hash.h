#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <string>

#include "base/data/bytes.h"

namespace difbuild {

// XXH3-128.
struct Hash {
    std::uint64_t low = 0;
    std::uint64_t high = 0;
    friend auto operator<=>(const Hash&, const Hash&) = default;  // NOLINT(modernize-use-nullptr)
};

Hash hash_of(ByteView bytes);
// 32 digits, as `xxhsum -H2` prints them.
std::string to_hex(const Hash& hash);

}  // namespace difbuild

template <>
struct std::hash<difbuild::Hash> {
    std::size_t operator()(const difbuild::Hash& value) const noexcept { return value.low; }
};
