// One stage of a target: its key, the search for a stored result, and the run if there is none.
#pragma once

#include "engine/keys/stage_key.h"

namespace difbuild {

struct StageRun {
    enum class Status : std::uint8_t { up_to_date, done, failed, not_run };
    Status status = Status::not_run;
    StageRecord record;
    std::shared_ptr<Result> result;  // Null if it did not run.
    std::vector<Diagnostic> diagnostics;
    bool said_before = false;        // An earlier build has shown these diagnostics.
    std::vector<std::string> files;  // The paths of the files in its key or its trace.
};

// Finds the stage's result, or makes it, or in a plan says why it would; then gives the scope its parts.
// `before` is the stage's record from the last build. If that is null, a plan gives `cause_if_new`.
StageRun run_stage(const Job& job, TargetId target, const StageRecord* before,
                   const std::string& cause_if_new);

}  // namespace difbuild
