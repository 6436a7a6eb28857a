// Runs all of one target's stages, in memory. Nothing is hashed, stored or written, and the caller supplies
// the files. This is how map2dif and the compiler's tests follow the same rule as a build does.
#pragma once

#include <chrono>

#include "engine/graph/rule.h"

namespace difbuild {

struct DirectRun {
    struct Step {
        const StageRule* stage = nullptr;
        std::chrono::duration<double, std::milli> time{};
        bool failed = false;
    };
    struct Output {
        const OutputRule* rule = nullptr;
        std::string path;
        Bytes bytes;
    };

    std::vector<Step> steps;              // Each run of a stage, on a source, an item or the target.
    std::vector<Diagnostic> diagnostics;  // Those about the first source, then the second, and so on.
    std::vector<Output> outputs;  // Each file, in the rule's order. After a failure, only side outputs.
    bool failed = false;
};

// The rule's stages must all be built-in ones. `files` must be thread-safe.
DirectRun run_directly(const Target& target, FileView& files);

}  // namespace difbuild
