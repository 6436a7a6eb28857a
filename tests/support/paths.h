#pragma once

#include <optional>
#include <string>

namespace difbuild::test {

std::string source_path(const std::string& relative);
// DIFBUILD_PROGRAM names another difbuild to test.
std::string program_path(const std::string& name);
// A path in the folder of real test data (DIFBUILD_SHARED, by default ../shared), if that folder is there.
std::optional<std::string> shared_path(const std::string& relative);

}  // namespace difbuild::test
