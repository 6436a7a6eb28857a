#pragma once

#include <cstdint>
#include <cstdlib>
#include <string>

namespace difbuild::test {

// `usual`, unless DIFBUILD_SEEDS asks for a longer search.
inline std::uint64_t seed_count(std::uint64_t usual) {
    const char* asked = std::getenv("DIFBUILD_SEEDS");
    return asked != nullptr ? std::stoul(asked) : usual;
}

}  // namespace difbuild::test
