// The files of rules/ and manifests/, which embed.cmake compiles into the programs.
#pragma once

#include <span>
#include <string_view>

namespace difbuild {

struct EmbeddedFile {
    std::string_view path;  // Such as "rules/interior.yaml".
    std::string_view text;
    std::string_view packed;  // Of a rule, for unpack_yaml. Empty in a cross-build.
};

// The source tree's rules/ and manifests/, as they were when the program was built; sorted.
std::span<const EmbeddedFile> embedded_files();

}  // namespace difbuild
