// Stages that are commands.
#pragma once

#include "engine/running/stage_call.h"

namespace difbuild {

// The files that `inputs` and the program's path come to, sorted. One that is named but absent is among them.
std::vector<std::string> command_inputs(const Job& job);
void run_command(const Job& job, Scope& scope);

}  // namespace difbuild
