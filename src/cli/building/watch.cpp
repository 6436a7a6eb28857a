#include "cli/building/building.h"
#include "cli/building/change_monitor.h"

namespace difbuild {
namespace {

class WatchLoop {
public:
    explicit WatchLoop(const Invocation& invocation)
        : invocation_(invocation), workspace_(invocation), changes_(invocation.has("--poll")) {}

    int run() {
        catch_interrupts();
        while (!interrupted()) {
            Console console(invocation_.has("--json"));
            changes_.wait(build_once(console), console);
        }
        return exit_done;
    }

private:
    Snapshot build_once(Console& console) {
        Reporter reporter(console, false, shown_);
        Snapshot snapshot;
        Table<TargetId, Outcome> outcomes;
        std::vector<std::string> after_build;
        changes_.begin_build();
        std::unique_ptr<Project> project;
        try {
            project = workspace_.open(State::Access::write, console, &snapshot);
            outcomes = build_project(*project, workspace_.select(*project, invocation_.values("TARGET")),
                                     settings(), reporter);
            after_build = project->manifest().after_build;
        } catch (const Error& error) {
            // A target that is wrong from the start is wrong on the command line, where no edit will mend it.
            if (project && first_) throw;
            reporter.diagnostic(error.diagnostic());
        }
        if (project) snapshot = Snapshot(project->graph().tree);
        project.reset();
        memory_.age();

        unannounced_.insert(unannounced_.end(), reporter.written().begin(), reporter.written().end());
        has_news_ = has_news_ || first_ || reporter.did_anything();
        if (changes_.outdated() || interrupted()) {
            shown_.insert(reporter.diagnostics().begin(), reporter.diagnostics().end());
            return snapshot;
        }
        run_after_build(after_build, std::exchange(unannounced_, {}), console, reporter);
        if (std::exchange(has_news_, false) || reporter.saw_error() != failing_) {
            reporter.summarise(outcomes, Mode::build);
            if (first_) console.say("watching for changes; Ctrl-C stops");
            console.done(!reporter.saw_error());
        }
        shown_ = reporter.diagnostics();
        failing_ = reporter.saw_error();
        first_ = false;
        return snapshot;
    }

    BuildSettings settings() {
        return {.cancelled = [this] { return changes_.outdated() || interrupted(); },
                .relying_on = [this](const std::string& path) { changes_.relying_on(path); },
                .memory = &memory_};
    }

    const Invocation& invocation_;
    Workspace workspace_;
    ChangeMonitor changes_;
    ResultMemory memory_;
    std::set<std::string> shown_;           // The diagnostics that still stand.
    std::vector<std::string> unannounced_;  // Written, but not yet passed to `after-build`.
    bool first_ = true;
    bool failing_ = false;
    bool has_news_ = false;
};

}  // namespace

Command watch_command() {
    return {
        .name = "watch",
        .summary = "Builds, then rebuilds whenever something changes",
        .examples = {"difbuild watch", "difbuild watch data/interiors/cottage", "difbuild watch --poll"},
        .arguments = {targets_argument(),
                      {"--poll", "Look for changes at intervals, as a network drive needs", Argument::flag}},
        .run = [](const Invocation& invocation) { return WatchLoop(invocation).run(); },
        .uses_project = true};
}

}  // namespace difbuild
