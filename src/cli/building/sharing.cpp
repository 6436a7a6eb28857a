#include "cli/building/sharing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/cache/team_cache.h"
#include "engine/graph/shard.h"
#include "platform/disk_view.h"

namespace difbuild {
namespace {

constexpr std::int64_t most_shards = 4096;

std::string variable(const Invocation& invocation, const char* name) {
    return std::string(trim(invocation.system.variable(name)));
}

// The target whose output this one is made from, and so on to the first; they belong on one machine.
TargetId origin_of(const Graph& graph, TargetId id) {
    for (std::size_t steps = 0; steps < graph.targets.size(); ++steps) {
        const std::vector<Source>& sources = graph.targets[id].sources;
        const File* made = sources.empty() ? nullptr : output_holding(graph.tree, sources.front().path);
        if (made == nullptr) break;
        id = made->producers.front();
    }
    return id;
}

// Outputs do not count, since one machine may have them and another not.
ShardJob job_of(const Graph& graph, const Target& target) {
    ShardJob job{target.name()};
    for (const Source& source : target.sources) {
        const Stamp stamp = graph.tree.disk().stamp(source.path);
        if (stamp.exists() && stamp.is_folder == 0 && output_holding(graph.tree, source.path) == nullptr)
            job.size += stamp.size;
    }
    return job;
}

}  // namespace

std::vector<Argument> cache_arguments() {
    return {{"--cache", "Share results through this folder or URL (default: $DIFBUILD_CACHE)"},
            {"--cache-read-only", "Take results from it, but store none", Argument::flag}};
}

std::string cache_location(const Invocation& invocation) {
    return invocation.value("--cache", variable(invocation, "DIFBUILD_CACHE"));
}

std::shared_ptr<TeamCache> cache_for(const Invocation& invocation) {
    const std::string location = cache_location(invocation);
    if (location.empty()) return nullptr;
    if (!is_url(location) && location.find("://") != std::string::npos)
        throw Error("a cache is a folder, or a URL that starts with http:// or https://");
    return std::make_shared<TeamCache>(
        invocation.open_disk(),
        TeamCache::Settings{is_url(location) ? location : absolute_path(invocation.folder, location),
                            invocation.has("--cache-read-only"),
                            variable(invocation, "DIFBUILD_CACHE_TOKEN")});
}

std::vector<TargetId> shard_of(const Graph& graph, const std::vector<TargetId>& wanted,
                               const std::string& shard) {
    const std::vector<std::string_view> halves = split(shard, "/");
    const std::int64_t number = halves.size() == 2 ? parse_integer(halves[0]).value_or(0) : 0;
    const std::int64_t count = halves.size() == 2 ? parse_integer(halves[1]).value_or(0) : 0;
    if (number < 1 || number > count || count > most_shards)
        throw Error(fmt::format("--shard takes I/N, from 1/N to N/N, with N up to {}", most_shards));

    std::map<TargetId, std::vector<TargetId>> families;
    for (const TargetId id : wanted) {
        // A bundle needs the work of every shard, so it is left to the last run.
        if (graph.targets[id].rule->name != bundle_rule) families[origin_of(graph, id)].push_back(id);
    }
    std::vector<ShardJob> jobs;
    jobs.reserve(families.size());
    for (const auto& [origin, members] : families) jobs.push_back(job_of(graph, graph.targets[origin]));
    const std::vector<std::uint32_t> assigned = assign_shards(jobs, count);

    std::vector<TargetId> share;
    auto its_shard = assigned.begin();
    for (const auto& [origin, members] : families) {
        if (*its_shard++ == number - 1) share.insert(share.end(), members.begin(), members.end());
    }
    std::sort(share.begin(), share.end());
    return share;
}

}  // namespace difbuild
