#pragma once

#include "engine/holder.h"
#include "engine/inquiry.h"

namespace difbuild {

// One stage on one holder, with what it needs to run.
struct Job {
    Session& session;
    Inquiry& inquiry;
    const Target& target;
    const StageRule& stage;
    Holder& holder;
    bool reuse = true;  // Whether a stored result will do.
};

struct Attempt {
    std::shared_ptr<Result> result;  // Without its key.
    Trace trace;
    bool failed = false;
};

// Calls the stage's function or runs its command. An Error becomes a report; Outdated, Blocked and Cancelled
// pass.
Attempt call_stage(const Job& job);

}  // namespace difbuild
