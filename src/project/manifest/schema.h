#pragma once

#include "project/rules/rule_book.h"

namespace difbuild {

// A JSON Schema (draft 7) of the manifest. Entries and options are taken from the rules, so that an editor
// knows a project's own too.
std::string manifest_schema(const RuleBook& rules);

}  // namespace difbuild
