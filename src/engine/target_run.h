#pragma once

#include "engine/session.h"

namespace difbuild {

// Takes one target through its stages, writes its outputs and records what they rest on. Throws Cancelled.
Outcome run_target(Session& session, TargetId target);

}  // namespace difbuild
