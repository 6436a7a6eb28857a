#pragma once

#include <fstream>
#include <optional>
#include <string>

#include "support/paths.h"

namespace difbuild::test {

// The IWAD of phase 1 or 2, if Debian's package freedoom is installed.
inline std::optional<std::string> freedoom(int phase) {
    const std::string path = linux_path("/usr/share/games/doom/freedoom" + std::to_string(phase) + ".wad");
    return std::ifstream(path) ? std::optional(path) : std::nullopt;
}

}  // namespace difbuild::test
