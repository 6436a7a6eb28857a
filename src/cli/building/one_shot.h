// `difbuild RULE SOURCE [OPTIONS]`, which runs one rule once, without the manifest and without keeping state.
#pragma once

#include <optional>

#include "cli/arguments/command.h"

namespace difbuild {

struct RuleFile;

// Runs a rule on the invocation's SOURCE, without a manifest or state. Throws Error.
int run_rule_once(const RuleFile& rule, const Invocation& invocation);

// The command of a built-in asset rule. Nothing if there is no such rule.
std::optional<Command> one_shot_command(const std::string& name);

// The command of a rule in the `rules` folder of the project that `place` is in. Nothing if there is no such
// rule. Throws Error if its file has a mistake.
std::optional<Command> own_rule_command(const Invocation& place, const std::string& name);
// The commands of all those rules whose files are sound.
std::vector<Command> own_rule_commands(const Invocation& place);

}  // namespace difbuild
