// What lets several checkouts and machines build as one: --cache and --shard.
#pragma once

#include "cli/building/workspace.h"

namespace difbuild {

std::vector<Argument> cache_arguments();
// The folder or URL that --cache or the environment names, if any.
std::string cache_location(const Invocation& invocation);
// Null if neither --cache nor the environment names one. Throws Error.
std::shared_ptr<TeamCache> cache_for(const Invocation& invocation);

// Those of `wanted` that fall to the shard "I/N". Throws Error.
std::vector<TargetId> shard_of(const Graph& graph, const std::vector<TargetId>& wanted,
                               const std::string& shard);

}  // namespace difbuild
