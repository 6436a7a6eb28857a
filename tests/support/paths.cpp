#include "support/paths.h"

#include <cstdlib>
#include <filesystem>

namespace difbuild::test {

std::string source_path(const std::string& relative) {
    return linux_path(DIFBUILD_SOURCE_DIR "/" + relative);
}

std::string program_path(const std::string& name) {
    if (const char* other = std::getenv("DIFBUILD_PROGRAM"); other != nullptr && name == "difbuild")
        return other;
    const std::string path = linux_path(DIFBUILD_BINARY_DIR "/" + name);
    return std::filesystem::exists(path + ".exe") ? path + ".exe" : path;
}

std::optional<std::string> shared_path(const std::string& relative) {
    const char* given = std::getenv("DIFBUILD_SHARED");
    const std::string folder = given != nullptr ? given : source_path("../shared");
    if (!std::filesystem::is_directory(folder)) return std::nullopt;
    return (std::filesystem::absolute(folder) / relative).lexically_normal().generic_string();
}

}  // namespace difbuild::test
