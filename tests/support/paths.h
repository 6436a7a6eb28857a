#pragma once

#include <optional>
#include <string>

#include "base/text/paths.h"

namespace difbuild::test {

// Where Linux's path is found: Wine has it on drive Z.
inline std::string linux_path(const std::string& path) {
    return on_windows ? "Z:" + path : path;
}

std::string source_path(const std::string& relative);
// In the build folder, with .exe where it has that. DIFBUILD_PROGRAM names another difbuild to test.
std::string program_path(const std::string& name);
// A path in the folder of real test data (DIFBUILD_SHARED, by default ../shared), if that folder is there.
std::optional<std::string> shared_path(const std::string& relative);

}  // namespace difbuild::test
