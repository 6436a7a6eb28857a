// Sources that no pattern need match: a rule's `on-request` files are built when the command line names them.
#pragma once

#include <set>

#include "engine/build.h"
#include "project/manifest/manifest.h"

namespace difbuild {

// The entry for such a file, or nothing if the manifest names or matches it already. The file gets the
// settings and the output folder that it would have with the ending of the rule's usual sources; failing
// that, those of `usual`, which is the rule's entry as it is without a manifest.
std::optional<Entry> entry_on_request(const std::string& path, const Entry& usual,
                                      const std::vector<Entry>& entries);

// What earlier builds made on request from sources that are still there. These files are no orphans.
std::set<std::string> outputs_made_on_request(const Graph& graph, const RuleBook& rules);

}  // namespace difbuild
