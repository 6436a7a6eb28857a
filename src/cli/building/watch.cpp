#include "cli/building/after_build.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "project/live/live_project.h"

namespace difbuild {
namespace {

// Drives a LiveProject, and says only what is new.
class WatchLoop {
public:
    explicit WatchLoop(const Invocation& invocation)
        : invocation_(invocation),
          workspace_(invocation),
          after_build_(invocation.system, workspace_.root()),
          project_(invocation.system, {.root = workspace_.root(),
                                       .open = [this](Snapshot* on_failure) { return open(on_failure); },
                                       .select =
                                           [this](const Project& project) {
                                               return workspace_.select(project,
                                                                        invocation_.values("TARGET"));
                                           },
                                       .poll = invocation.has("--poll")}) {}

    int run() {
        while (!invocation_.system.interrupted()) {
            console_.emplace(invocation_);
            reporter_.emplace(*console_, false, shown_);
            conclude(project_.build(*reporter_));
            project_.wait_for_change(*reporter_);
        }
        return exit_done;
    }

private:
    std::unique_ptr<Project> open(Snapshot* on_failure) {
        std::unique_ptr<Project> project = workspace_.open(State::Access::write, *console_, on_failure);
        after_build_.follow(*project, *reporter_);
        return project;
    }

    void conclude(const LiveProject::Round& round) {
        Reporter& reporter = *reporter_;
        has_news_ = has_news_ || first_ || reporter.did_anything();
        if (round.cut_short) {
            shown_.insert(reporter.diagnostics().begin(), reporter.diagnostics().end());
            return;
        }
        // A command that failed is tried again with the next output. Trying at every change could loop, since
        // the command may itself change something.
        if (first_ || after_build_.has_news()) after_build_.run(*console_, reporter);
        if (std::exchange(has_news_, false) || reporter.saw_error() != failing_) {
            reporter.summarise(round.outcomes, Mode::build);
            if (first_) console_->say("watching for changes; Ctrl-C stops");
            console_->done(!reporter.saw_error());
        }
        shown_ = reporter.diagnostics();
        failing_ = reporter.saw_error();
        first_ = false;
    }

    const Invocation& invocation_;
    Workspace workspace_;
    AfterBuild after_build_;
    LiveProject project_;
    std::optional<Console> console_;  // These two are made afresh for each build.
    std::optional<Reporter> reporter_;
    std::set<std::string> shown_;  // The diagnostics that still stand.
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
