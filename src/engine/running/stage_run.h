#pragma once

#include "engine/keys/stage_key.h"

namespace difbuild {

struct StageRun {
    enum class Status : std::uint8_t { up_to_date, done, failed, not_run };
    Status status = Status::not_run;
    StageRecord record;
    std::shared_ptr<Result> result;  // Null if it did not run.
    std::vector<Diagnostic> diagnostics;
    bool said_before = false;        // An earlier build has shown them.
    std::vector<std::string> files;  // That its key or its trace holds.
};

// Finds the stage's result, or makes it, or in a plan says why it would; then gives the scope its parts.
// `before` is the stage's record from the last build, if there is one; `novelty` is the cause if there is
// none.
StageRun run_stage(const Job& job, TargetId target, const StageRecord* before, const std::string& novelty);

}  // namespace difbuild
