// The build of one target.
#pragma once

#include "engine/running/builder.h"

namespace difbuild {

// Takes one target through its stages, writes its outputs and records what they rest on. Throws Cancelled.
Outcome run_target(Builder& builder, TargetId target);

}  // namespace difbuild
