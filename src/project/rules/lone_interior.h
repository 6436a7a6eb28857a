// The interior rule outside any project, as map2dif runs it.
#pragma once

#include "project/rules/rule_file.h"

namespace difbuild {

// The same as built_in_rule("interior"), but it links only that rule's stages into the program. The other
// rules' libraries would double the time that map2dif needs to start.
RuleFile load_interior_rule();

// The target that makes this .dif from these detail levels. It points to the rule.
Target interior_target(const RuleFile& rule, const std::vector<std::string>& sources, const std::string& dif,
                       Options options);

}  // namespace difbuild
