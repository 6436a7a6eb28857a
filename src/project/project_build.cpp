// Project::build: the engine's build, and what goes around it.
#include <algorithm>

#include "base/text/paths.h"
#include "engine/cache/team_cache.h"
#include "engine/state/resting.h"
#include "project/game_stamp.h"
#include "project/planning/on_request.h"
#include "project/project.h"

namespace difbuild {
namespace {

// Results that were made without the cache are stored there too.
Table<TargetId, Outcome> build_with_cache(const Graph& graph, const std::vector<TargetId>& wanted,
                                          BuildSettings settings, TeamCache* cache, Observer& observer) {
    Disk& disk = graph.tree.disk();
    const bool storing = cache != nullptr && cache->takes_entries() && graph.state.writable();
    const std::string mark = storing ? to_hex(hash_of(cache->location())) : "";
    settings.shared = cache;
    settings.publish = storing && (settings.publish || !disk.stamp(published_mark).exists() ||
                                   disk.read(published_mark) != mark);

    Table<TargetId, Outcome> outcomes = build(graph, wanted, settings, observer);

    if (const auto warning = cache != nullptr ? cache->take_warning() : std::nullopt)
        observer.diagnostic({Severity::warning, *warning});
    if (!storing || !cache->takes_entries()) {
        const bool ran =
            settings.cancelled() || std::ranges::any_of(outcomes.items, [](const Outcome& outcome) {
                return outcome.status != Outcome::Status::fresh && outcome.status != Outcome::Status::skipped;
            });
        if (graph.state.writable() && ran) disk.remove_file(published_mark);
    } else if (settings.publish && wanted.size() == outcomes.size() && !settings.cancelled()) {
        disk.write(published_mark, mark);
    }
    return outcomes;
}

void report_orphans(const Graph& graph, const RuleBook& rules, Observer& observer) {
    const std::vector<std::string> paths = orphans(graph);
    if (paths.empty()) return;
    const std::set<std::string> requested = outputs_made_on_request(graph, rules);
    Diagnostics found;
    for (const std::string& path : paths) {
        if (requested.contains(path)) continue;
        found.add({Severity::warning,
                   "the source of this output has gone; delete the file, or run `difbuild clean --orphans`",
                   path});
    }
    for (const Diagnostic& diagnostic : found.list()) observer.diagnostic(diagnostic);
}

}  // namespace

BuildSettings Project::settings(Mode mode) const {
    const std::string outer = system_.variable(building_variable);
    return {.mode = mode,
            .size_limit = manifest_.cache_size,
            .cancelled = [&system = system_] { return system.interrupted(); },
            .environment = {std::string(building_variable) + '=' + root_ + '\n' + outer}};
}

Table<TargetId, Outcome> Project::build(const std::vector<TargetId>& wanted, const BuildSettings& how,
                                        Observer& observer) {
    for (const Diagnostic& problem : problems_) observer.diagnostic(problem);
    for (const Entry& entry : manifest_.entries) {
        if (!entry.requested || how.mode != Mode::build) continue;
        for (const TargetId id : wanted) {
            if (std::ranges::count(targets_[id].sources, entry.patterns.front(), &Source::path) > 0)
                mark_as_requested(state_, targets_[id]);
        }
    }
    observer.build_started(wanted.size());
    Table<TargetId, Outcome> outcomes = build_with_cache(graph(), wanted, how, cache_.get(), observer);
    try {
        const bool stamped = how.mode == Mode::build && !manifest_.game_stamp.empty();
        if (const auto kept = stamped ? write_game_stamp(graph(), manifest_.game_stamp) : std::nullopt)
            observer.diagnostic(*kept);
    } catch (const Error& error) {
        observer.diagnostic(error.diagnostic());
    }
    if (wanted.size() == outcomes.size() && !how.cancelled()) report_orphans(graph(), rules_, observer);
    return outcomes;
}

}  // namespace difbuild
