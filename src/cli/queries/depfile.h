// What `deps --depfile` writes, for Make and Ninja.
#pragma once

#include <set>
#include <string>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// The lines for one target. Throws Error for a name that cannot be written.
std::string depfile_rule(const std::string& target, const std::set<std::string>& inputs);
// For the names that can be written, but that one of the two tools would misread.
std::vector<Diagnostic> depfile_warnings(const std::set<std::string>& paths);

}  // namespace difbuild
