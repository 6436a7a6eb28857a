// The stages of one level in a row, for callers that store nothing between them.
#pragma once

#include <functional>

#include "compile/link/link.h"

namespace difbuild::compile {

struct LevelSettings {
    BspSettings bsp;
    LightingModel lighting = LightingModel::classic;
    std::function<void(std::string_view stage)> after_stage = [](std::string_view) {};
};

// `diagnostics` must outlive the result, which `link` takes.
CompiledLevel compile_level(Source&& source, TextureSizes sizes, const LevelSettings& settings,
                            Diagnostics& diagnostics);

}  // namespace difbuild::compile
