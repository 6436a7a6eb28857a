#pragma once

#include "map2dif/command_line.h"

namespace difbuild::map2dif {

// As the original's.
enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_bad_input = 255 };

// Runs the interior rule on the map's set, and writes the results. Throws Error if one cannot be written.
ExitStatus run(const CommandLine& line, const RuleFile& rule);

}  // namespace difbuild::map2dif
