// The built-in stages. table.txt lists them, and the build writes the definitions of these functions from it;
// see registry/write_registry.cmake.
#pragma once

#include <span>
#include <string_view>

#include "engine/stage.h"

namespace difbuild {

struct BuiltInStage {
    std::string_view name;
    StageFunction function;
    // A digest of the sources, flags and libraries that went into the function and into all that it calls.
    std::string_view code_version;
};

std::span<const BuiltInStage> built_in_stages();
// Those in the folder interior/. A program that calls only this one does not link the others.
std::span<const BuiltInStage> interior_stages();

}  // namespace difbuild
