#pragma once

#include <optional>

#include "cli/arguments/command.h"

namespace difbuild {

// `difbuild RULE SOURCE [OPTIONS]`, which runs a built-in asset rule once, with no project and no state.
// Nothing if there is no such rule.
std::optional<Command> one_shot_command(const std::string& name);

}  // namespace difbuild
