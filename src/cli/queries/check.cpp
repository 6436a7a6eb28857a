#include <algorithm>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "cli/queries/selection.h"
#include "project/missions/survey.h"
#include "scan/mission/problems.h"

namespace difbuild {
namespace {

// A check is about problems, not about the work done to find them.
class Checker : public Reporter {
public:
    using Reporter::Reporter;
    void stage_finished(const StageEvent& event) override {
        if (event.status == StageEvent::Status::failed && event.stage.scan)
            unscanned.insert(event.target.rule);
    }

    // Rules with a source that could not be read, which might use any file.
    std::set<const Rule*> unscanned;
};

class MissionChecker : public MissionObserver {
public:
    explicit MissionChecker(Reporter& reporter) : reporter_(reporter) {}

    void followed(const scan::FollowedMission& mission) override {
        Diagnostics found;
        scan::report_problems(mission, Severity::warning, found);
        for (const Diagnostic& diagnostic : found.list()) say(diagnostic);
        scan::for_each_file(mission, [&](const scan::NeededFile& file, const scan::NeededFile*) {
            if (file.lookup.path) used.insert(*file.lookup.path);
        });
    }
    void not_followed(const Diagnostic& why) override { say(why); }

    std::set<std::string> used;

private:
    // An upload of the mission may have reported the same as an error.
    void say(const Diagnostic& diagnostic) {
        Diagnostic error = diagnostic;
        error.severity = Severity::error;
        if (!reporter_.diagnostics().contains(to_string(error))) reporter_.diagnostic(diagnostic);
    }

    Reporter& reporter_;
};

// Sees no output, and passes over a folder that cannot be listed, which the build has reported.
class SourcesOnly : public LookupListener {
    void cannot_list(const Folder&) override {}
};

// Only in folders that the rule searches: a game has many images that are not meant for interiors.
void report_unused(Project& project, const Table<TargetId, Outcome>& outcomes, std::set<std::string> used,
                   Checker& reporter) {
    const Graph graph = project.graph();
    std::map<const Rule*, std::set<std::string>> folders;
    for (const TargetId id : outcomes.ids()) {
        if (!graph.targets[id].problem.empty()) reporter.unscanned.insert(graph.targets[id].rule);
        for (const Dependency& dependency : outcomes[id].dependencies) {
            for (const std::string& path : dependency.tried)
                folders[graph.targets[id].rule].emplace(folder_of(path));
            if (!dependency.path) continue;
            used.insert(*dependency.path);
            folders[graph.targets[id].rule].emplace(folder_of(*dependency.path));
        }
    }
    SourcesOnly sources_only;
    for (const Entry& entry : project.manifest().entries) {
        const auto own = folders.extract(&entry.rule->rule);
        if (!own || reporter.unscanned.contains(&entry.rule->rule)) continue;
        for (const std::string& pattern : entry.rule->uses) {
            for (const std::string& path : graph.tree.match(pattern, sources_only)) {
                if (used.contains(path) || !own.mapped().contains(std::string(folder_of(path)))) continue;
                reporter.diagnostic(
                    {Severity::note, "unused: no " + entry.rule->rule.noun + " reads this file", path});
            }
        }
    }
}

int run_check(const Invocation& invocation) {
    Console console(invocation);
    Checker checker(console);
    const Workspace workspace(invocation);
    const auto project = workspace.open(State::Access::read, console);
    const auto [wanted, missions] = select_with_missions(workspace, *project, invocation.values("TARGET"));
    BuildSettings settings = project->settings(Mode::check);
    settings.list_dependencies = true;
    auto outcomes = project->build(wanted, settings, checker);
    Cancellation::throw_if_due();
    MissionChecker mission_checker(checker);
    survey_missions(*project, missions, settings, checker, outcomes, mission_checker);
    if (wanted.size() == outcomes.size())
        report_unused(*project, outcomes, std::move(mission_checker.used), checker);
    checker.summarise(outcomes, Mode::check, missions.size());
    console.done(!checker.saw_error());
    return checker.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command check_command() {
    return {.name = "check",
            .summary = "Reports problems in maps, textures, missions and the manifest, and writes nothing",
            .examples = {"difbuild check", "difbuild check data/interiors/cottage"},
            .arguments = {targets_and_missions_argument()},
            .run = run_check,
            .uses_project = true};
}

}  // namespace difbuild
