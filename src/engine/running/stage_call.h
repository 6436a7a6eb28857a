// Runs a stage, and records what it asks about files as its trace.
#pragma once

#include "engine/keys/input_tracker.h"
#include "engine/running/stage_scope.h"

namespace difbuild {

// One stage on one scope, with what it needs to run.
struct Job {
    Builder& builder;
    InputTracker& inputs;
    const Target& target;
    const StageRule& stage;
    ScopeState& scope;
    bool reuse = true;  // Whether a stored result will do.
};

// Calls the stage's function or runs its command. An Error becomes a report; Outdated, Blocked and Cancelled
// pass.
StageOutput call_stage(const Job& job);

}  // namespace difbuild
