// The original's command line: only the first letter of a flag counts, in either case. No library reads that.
// Each option of the interior rule is a long option too.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "project/rules/rule_file.h"

namespace difbuild::map2dif {

struct CommandLine {
    Options options;       // map2dif's own, by their long names.
    Options rule_options;  // With paths as they were typed.
    std::vector<std::string> maps;
    std::vector<std::string> ignored;  // Unknown one-letter flags.
};

// Throws Error.
CommandLine read_command_line(std::span<const std::string_view> arguments, const RuleFile& rule);
std::string usage(const RuleFile& rule);

}  // namespace difbuild::map2dif
