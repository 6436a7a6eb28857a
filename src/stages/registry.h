// The built-in stages. table.txt lists them, and the build writes the definition of this function from it.
#pragma once

#include <span>
#include <string_view>

#include "engine/stage.h"

namespace difbuild {

struct BuiltInStage {
    std::string_view name;
    StageFunction function;
    std::string_view code_version;  // A digest of the sources and libraries that the function can reach.
};

std::span<const BuiltInStage> built_in_stages();

}  // namespace difbuild
