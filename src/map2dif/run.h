#pragma once

#include "engine/graph/options.h"

namespace difbuild::map2dif {

// As the original's.
enum ExitStatus : int { exit_done = 0, exit_failed = 1, exit_bad_input = 255 };

// Compiles the map's set and writes the results. Throws Error if that cannot be written.
ExitStatus run(const std::string& map, const Options& options);

}  // namespace difbuild::map2dif
