// What lets several checkouts and machines build as one: --cache and --shard.
#pragma once

#include "cli/building/workspace.h"
#include "cli/output/reporter.h"

namespace difbuild {

std::vector<Argument> cache_arguments();
// Null if neither --cache nor the environment names one. A folder is relative to the current one. Throws
// Error.
std::shared_ptr<TeamCache> cache_for(const Invocation& invocation);

// As `build`, with the project's cache if it has one. Results that were made without it are stored there too.
Table<TargetId, Outcome> build_sharing(Project& project, const std::vector<TargetId>& wanted,
                                       BuildSettings settings, Reporter& reporter);

// Those of `wanted` that fall to the shard "I/N". Throws Error.
std::vector<TargetId> shard_of(const Graph& graph, const std::vector<TargetId>& wanted,
                               const std::string& shard);

}  // namespace difbuild
