#include "project/live/live_project.h"

#include <utility>

namespace difbuild {
namespace {

std::vector<BuildReport::Entry> entries_of(const Graph& graph, const Table<TargetId, Outcome>& outcomes) {
    std::vector<BuildReport::Entry> entries;
    for (const TargetId id : outcomes.ids()) {
        if (outcomes[id].status == Outcome::Status::skipped) continue;
        const Target& target = graph.targets[id];
        BuildReport::Entry& entry = entries.emplace_back(
            BuildReport::Entry{target.name(), target.rule->name, graph.tree.file(target.name()).written,
                               outcomes[id], target.sources, target.settings});
        for (std::size_t i = 0; i < target.outputs.size(); ++i) {
            const OutputRule& output = target.rule->outputs[i];
            if (output.side && !target.outputs[i].empty() &&
                graph.tree.file(target.outputs[i]).written != no_file)
                entry.side_outputs.emplace(output.part, target.outputs[i]);
        }
    }
    return entries;
}

}  // namespace

LiveProject::LiveProject(System& system, Settings settings)
    : system_(system), settings_(std::move(settings)), changes_(system, settings_.root, settings_.poll) {}

LiveProject::Round LiveProject::build(Observer& observer) {
    const auto cut_short = [this] { return changes_.outdated() || system_.interrupted(); };
    const bool first = std::exchange(first_, false);
    Round round;
    BuildReport report;
    std::unique_ptr<Project> project;
    changes_.begin_build();
    snapshot_ = {};
    try {
        project = settings_.open(&snapshot_);
        BuildSettings how = project->settings(Mode::build);
        how.cancelled = cut_short;
        how.relying_on = [this](const std::string& path) { changes_.relying_on(path); };
        how.memory = &memory_;
        how.list_dependencies = how.explain = settings_.reports;
        round.outcomes = project->build(settings_.select(*project), how, observer);
        if (settings_.reports) report.targets = entries_of(project->graph(), round.outcomes);
    } catch (const Error& error) {
        // A target that is wrong from the start is wrong on the command line, where no edit will mend it.
        if (project && first) throw;
        observer.diagnostic(error.diagnostic());
        report.failure = error.diagnostic();
    }
    if (project) snapshot_ = Snapshot(project->graph().tree);
    project.reset();
    memory_.age();
    round.cut_short = cut_short();
    if (settings_.reports && !round.cut_short) publish(std::move(report));
    return round;
}

void LiveProject::wait_for_change(Observer& observer) {
    changes_.wait(std::move(snapshot_), [&](const Diagnostic& warning) { observer.diagnostic(warning); });
}

void LiveProject::publish(BuildReport report) {
    const std::lock_guard lock(mutex_);
    report.number = report_ ? report_->number + 1 : 1;
    report_ = std::make_shared<const BuildReport>(std::move(report));
    published_.notify_all();
}

std::shared_ptr<const BuildReport> LiveProject::report(std::uint64_t after,
                                                       std::chrono::milliseconds patience) const {
    std::unique_lock lock(mutex_);
    const bool newer =
        published_.wait_for(lock, patience, [&] { return report_ && report_->number > after; });
    return newer ? report_ : nullptr;
}

}  // namespace difbuild
