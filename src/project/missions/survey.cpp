#include "project/missions/survey.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "project/missions/output_view.h"

namespace difbuild {
namespace {

using Outcomes = Table<TargetId, Outcome>;
using Status = Outcome::Status;

// The `target` and `stock` for a file that is in no entry of the manifest.
class Games {
public:
    explicit Games(Project& project) {
        for (const Target& target : project.graph().targets.items) {
            if (target.rule->name != interior_rule) continue;
            std::string_view folder = folder_of(target.name());
            while (by_folder_.emplace(folder, &target.settings->options).second) folder = folder_of(folder);
        }
        for (const std::string_view rule : {interior_rule, bundle_rule}) {
            for (const Entry& entry : project.manifest().entries) {
                if (entry.rule->rule.name == rule) by_folder_.emplace("", &entry.settings->options);
            }
        }
        by_folder_.emplace("", &defaults_);
    }
    Games(const Games&) = delete;
    Games& operator=(const Games&) = delete;

    // Those of the interior that shares the deepest folder with it.
    const Options& nearest_to(std::string_view path) const {
        std::string_view folder = folder_of(path);
        while (!by_folder_.contains(folder)) folder = is_top(folder) ? "" : folder_of(folder);
        return *by_folder_.at(folder);
    }

private:
    Options defaults_ = built_in_rule(interior_rule)->defaults();
    std::map<std::string_view, const Options*> by_folder_;
};

class Deaf : public MissionObserver {
    void followed(const scan::FollowedMission&) override {}
    void not_followed(const Diagnostic&) override {}
};

// One pass over the missions, with the outcomes as they stand.
class Pass {
public:
    Pass(Project& project, const Outcomes& outcomes)
        : graph_(project.graph()), outcomes_(outcomes), games_(project), view_(graph_, outcomes) {}

    // Returns the targets that it wanted and that had been skipped.
    std::vector<TargetId> run(const std::vector<std::string>& missions, MissionObserver& listener) {
        for (const std::string& path : missions) {
            Cancellation::throw_if_due();
            if (!is_there(path, listener)) continue;
            const Options& options = games_.nearest_to(path);
            std::optional<scan::FollowedMission> followed;
            try {
                followed = follower_for(options.list("stock"))
                               .follow(path, dif::target_named(options.text("target")));
            } catch (const Error& error) {
                Diagnostic warning = error.diagnostic();
                warning.severity = Severity::warning;
                listener.not_followed(warning);
            }
            if (followed) listener.followed(*followed);
        }
        return {view_.missed().begin(), view_.missed().end()};
    }

private:
    bool is_there(const std::string& path, MissionObserver& listener) {
        const std::optional<TargetId> maker = view_.maker_of(path);
        if (!maker) return true;
        const Status status = outcomes_[*maker].status;
        const bool exists = graph_.tree.hash(graph_.tree.file(path)) != no_file;
        if (status != Status::unknown) return exists && status == Status::built;
        listener.not_followed(
            {Severity::note,
             exists ? "this mission is out of date, so its files are listed as of the last build"
                    : "this mission's files can be listed once it has been built",
             path});
        return exists;
    }

    scan::MissionFollower& follower_for(const std::vector<std::string>& stock) {
        const scan::FollowSettings settings{{stock}, std::bind_front(&Pass::known_interior, this)};
        return followers_.try_emplace(stock, view_, settings).first->second;
    }

    std::optional<scan::KnownInterior> known_interior(const std::string& path) {
        const std::optional<TargetId> maker = view_.maker_of(path);
        if (!maker) return std::nullopt;
        const Outcome& outcome = outcomes_[*maker];
        scan::KnownInterior known{.readable = outcome.status == Status::built};
        if (known.readable && graph_.targets[*maker].rule->name != interior_rule) return std::nullopt;
        for (const Dependency& dependency : outcome.dependencies) {
            if (dependency.kind == "texture")
                known.textures.push_back({dependency.name, dependency.path, dependency.tried});
        }
        return known;
    }

    Graph graph_;
    const Outcomes& outcomes_;
    Games games_;
    OutputView view_;
    std::map<std::vector<std::string>, scan::MissionFollower> followers_;  // By their stock games.
};

// A plan runs only the stages that scan, and those make no mission. A query runs none of the user's commands,
// and it is not about what would fail in a build, so the rest is tried in silence, and only in built-in
// rules.
void make_missions(const Graph& graph, const std::vector<std::string>& missions, BuildSettings settings,
                   Outcomes& outcomes) {
    std::set<TargetId> makers;
    for (const std::string& path : missions) {
        for (const TargetId id : graph.tree.file(path).producers) {
            const auto is_command = [](const StageRule& stage) { return stage.function == nullptr; };
            if (outcomes[id].status == Status::unknown &&
                std::ranges::none_of(graph.targets[id].rule->stages, is_command)) {
                makers.insert(id);
            }
        }
    }
    if (makers.empty()) return;
    settings.mode = Mode::in_memory;
    Observer silence;
    Outcomes made = build(graph, std::vector(makers.begin(), makers.end()), settings, silence);
    for (const TargetId id : made.ids()) {
        if (made[id].status == Status::built) outcomes[id] = std::move(made[id]);
    }
}

}  // namespace

std::vector<std::string> find_missions(Project& project, const std::string& path) {
    if (leaves_root(path)) return {};
    Outcomes none;
    none.items.resize(project.graph().targets.size());
    OutputView view(project.graph(), none);
    if (const auto named = scan::is_mission(path) ? view.find("", path) : std::nullopt) return {*named};

    std::vector<std::string> paths = view.match(join_path(path, "**/*.mis"));
    std::ranges::move(view.match(join_path(path, "**/*.mcs")), std::back_inserter(paths));
    if (paths.empty()) return paths;
    const Games games(project);
    std::erase_if(paths, [&](const std::string& mission) {
        return scan::Stock{games.nearest_to(mission).list("stock")}.holds(mission);
    });
    std::ranges::sort(paths);
    return paths;
}

std::map<std::string, MissionGame> games_of(Project& project, const std::vector<std::string>& missions) {
    std::map<std::string, MissionGame> found;
    if (missions.empty()) return found;
    const Games games(project);
    for (const std::string& path : missions) {
        const Options& options = games.nearest_to(path);
        found[path] = {dif::target_named(options.text("target")), {options.list("stock")}};
    }
    return found;
}

void survey_missions(Project& project, const std::vector<std::string>& missions,
                     const BuildSettings& settings, Observer& observer, Outcomes& outcomes,
                     MissionObserver& listener) {
    if (missions.empty()) return;
    make_missions(project.graph(), missions, settings, outcomes);
    // What a mission needs shows only as it is followed, and what is then run may lead further.
    while (std::ranges::count(outcomes.items, Status::skipped, &Outcome::status) > 0) {
        Deaf deaf;
        const std::vector<TargetId> missed = Pass(project, outcomes).run(missions, deaf);
        if (missed.empty()) break;
        Outcomes more = build(project.graph(), missed, settings, observer);
        if (settings.cancelled()) throw Cancelled{};
        for (const TargetId id : more.ids()) {
            if (outcomes[id].status == Status::skipped) outcomes[id] = std::move(more[id]);
        }
    }
    Pass(project, outcomes).run(missions, listener);
}

}  // namespace difbuild
