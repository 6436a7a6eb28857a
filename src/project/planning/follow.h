// The rule key `follows`, by which a rule learns what another rule makes of the same source.
#pragma once

#include "project/planning/expansion.h"

namespace difbuild {

// Gives each target of a following rule a leader: a target of the followed rule whose first source is its
// own. The option that is named like the leader's first output is set to that output's path, and every option
// that both rules have takes the leader's value, if that is set.
//
// If the manifest has set the first of these options, it chooses the leader, and a file that no target makes
// will do too. Otherwise a target without a leader gets a problem.
void follow_rules(std::vector<Expansion>& expansions);

}  // namespace difbuild
