// The original's command line: only the first letter of a flag counts, in either case. No library reads that.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/graph/options.h"

namespace difbuild::map2dif {

struct CommandLine {
    Options options;  // By their long names.
    std::vector<std::string> maps;
    std::vector<std::string> ignored;  // Unknown one-letter flags.
};

// Throws Error.
CommandLine read_command_line(std::span<const std::string_view> arguments);
std::string usage();

}  // namespace difbuild::map2dif
