#include "cli/building/sharing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/cache/team_cache.h"
#include "engine/graph/shard.h"
#include "platform/files.h"
#include "scan/disk_view.h"

namespace difbuild {
namespace {

constexpr std::int64_t most_shards = 4096;

std::string environment(const char* name) {
    const char* value = std::getenv(name);
    return std::string(trim(value != nullptr ? value : ""));
}

// Names the cache that has been given every result that this checkout uses.
std::string published_mark() {
    return join_path(state_folder, "published");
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
        const Stamp stamp = stamp_of(source.path);
        if (stamp.exists() && stamp.is_folder == 0 && output_holding(graph.tree, source.path) == nullptr)
            job.size += stamp.size;
    }
    return job;
}

int run_cache(const Invocation& invocation) {
    const std::string folder = invocation.value("--cache", environment("DIFBUILD_CACHE"));
    if (folder.empty()) throw Error("name the cache's folder with --cache");
    if (is_url(folder))
        throw Error("a server cannot be pruned from here; run this on the server, with its folder");
    const std::optional<std::uint64_t> size = parse_size(invocation.value("--max-size", "10GB"));
    if (!size) throw Error("write --max-size with its unit, such as 500MB or 2GB");
    const std::optional<double> days = parse_number(invocation.value("--max-days", "30"));
    if (!days || *days < 0 || *days > 36500)
        throw Error("--max-days takes a number of days, from 0 to 36500");

    const bool dry = invocation.has("--dry-run");
    const Pruned pruned = prune_cache(
        folder, {*size, nanoseconds_since_1970() - static_cast<std::int64_t>(*days * 86400e9), dry});
    Console console(invocation.has("--json"));
    console.emit(Event("pruned")
                     .raw("removed", std::to_string(pruned.removed))
                     .raw("removed_bytes", std::to_string(pruned.removed_bytes))
                     .raw("kept", std::to_string(pruned.kept))
                     .raw("kept_bytes", std::to_string(pruned.kept_bytes)));
    const auto amount = [](std::size_t count, std::uint64_t bytes) {
        return fmt::format("{} ({:.1f} MB)", counted(count, "entry", "entries"),
                           static_cast<double>(bytes) / (1 << 20));
    };
    console.say(fmt::format("{} {}, {} kept", amount(pruned.removed, pruned.removed_bytes),
                            dry ? "to remove" : "removed", amount(pruned.kept, pruned.kept_bytes)));
    console.done(true);
    return exit_done;
}

}  // namespace

std::vector<Argument> cache_arguments() {
    return {{"--cache", "Share results through this folder or URL (default: $DIFBUILD_CACHE)"},
            {"--cache-read-only", "Take results from it, but store none", Argument::flag}};
}

std::shared_ptr<TeamCache> cache_for(const Invocation& invocation) {
    const std::string location = invocation.value("--cache", environment("DIFBUILD_CACHE"));
    if (location.empty()) return nullptr;
    if (!is_url(location) && location.find("://") != std::string::npos)
        throw Error("a cache is a folder, or a URL that starts with http:// or https://");
    return std::make_shared<TeamCache>(
        TeamCache::Settings{is_url(location) ? location : scan::absolute_path(location),
                            invocation.has("--cache-read-only"), environment("DIFBUILD_CACHE_TOKEN")});
}

Table<TargetId, Outcome> build_sharing(Project& project, const std::vector<TargetId>& wanted,
                                       BuildSettings settings, Reporter& reporter) {
    TeamCache* cache = project.cache();
    const Graph graph = project.graph();
    const bool storing = cache != nullptr && cache->takes_entries() && graph.state.writable();
    const std::string mark = storing ? to_hex(hash_of(cache->location())) : "";
    settings.shared = cache;
    settings.publish = storing && (settings.publish || !stamp_of(published_mark()).exists() ||
                                   read_file(published_mark()) != mark);

    Table<TargetId, Outcome> outcomes = build(graph, wanted, settings, reporter);

    if (const auto warning = cache != nullptr ? cache->take_warning() : std::nullopt)
        reporter.diagnostic({Severity::warning, *warning});
    if (!storing || !cache->takes_entries()) {
        if (graph.state.writable() && reporter.did_anything()) remove_file(published_mark());
    } else if (settings.publish && wanted.size() == outcomes.size() && !settings.cancelled()) {
        write_file_atomically(published_mark(), mark);
    }
    return outcomes;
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

Command cache_command() {
    return {
        .name = "cache",
        .summary = "Prunes a shared cache: removes the entries that were used longest ago",
        .examples = {"difbuild cache prune --cache /mnt/team/cache",
                     "difbuild cache prune --cache /srv/difbuild --max-size 2GB --max-days 7"},
        .arguments = {{"ACTION", "What to do with the cache", Argument::value, true, {"prune"}},
                      {"--cache", "The cache's folder (default: $DIFBUILD_CACHE)"},
                      {"--max-size", "Keep at most this much (default: 10GB)"},
                      {"--max-days", "Keep nothing that was not used in this many days (default: 30)"},
                      {"-n,--dry-run", "Say how much would be removed, and change nothing", Argument::flag}},
        .run = run_cache};
}

}  // namespace difbuild
