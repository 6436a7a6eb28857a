#include "cli/building/watch.h"

#include "cli/building/after_build.h"
#include "cli/output/reporter.h"

namespace difbuild {
namespace {

class RelayingReporter : public Reporter {
public:
    RelayingReporter(Console& console, std::set<std::string> known, Observer* other)
        : Reporter(console, false, std::move(known)), other_(other) {}

    void stage_finished(const StageEvent& event) override {
        Reporter::stage_finished(event);
        if (other_ != nullptr) other_->stage_finished(event);
    }
    void diagnostic(const Diagnostic& diagnostic) override {
        Reporter::diagnostic(diagnostic);
        if (other_ != nullptr) other_->diagnostic(diagnostic);
    }

private:
    Observer* other_;
};

// Drives a LiveProject, and says only what is new.
class WatchLoop {
public:
    WatchLoop(const Invocation& invocation, const Workspace& workspace, WatchListener* listener)
        : invocation_(invocation),
          workspace_(workspace),
          listener_(listener),
          after_build_(invocation.system, workspace_.root()),
          project_(invocation.system, {.root = workspace_.root(),
                                       .open = std::bind_front(&WatchLoop::open, this),
                                       .select = std::bind_front(&WatchLoop::select, this),
                                       .poll = invocation.has("--poll"),
                                       .reports = listener != nullptr}) {}

    int run() {
        while (!invocation_.system.interrupted()) {
            console_.emplace(invocation_);
            reporter_.emplace(*console_, shown_, listener_);
            if (listener_ != nullptr) listener_->build_began();
            const LiveProject::Round round = project_.build(*reporter_);
            if (listener_ != nullptr && !round.cut_short) listener_->build_ended(project_.report(0, {}));
            conclude(round);
            project_.wait_for_change(*reporter_);
        }
        return exit_done;
    }

private:
    std::unique_ptr<Project> open(Snapshot* on_failure) {
        std::unique_ptr<Project> project = workspace_.open(State::Access::write, *console_, on_failure);
        after_build_.follow(*project, *reporter_);
        if (listener_ != nullptr) listener_->project_opened(*project);
        return project;
    }

    std::vector<TargetId> select(const Project& project) const {
        if (listener_ != nullptr) return listener_->select(project);
        return workspace_.select(project, invocation_.values("TARGET"));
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
            reporter.summarise_with_time_of_day(round.outcomes);
            if (first_) console_->say("watching for changes; Ctrl-C stops");
            console_->done(!reporter.saw_error());
        }
        shown_ = reporter.diagnostics();
        failing_ = reporter.saw_error();
        first_ = false;
    }

    const Invocation& invocation_;
    const Workspace& workspace_;
    WatchListener* listener_;
    AfterBuild after_build_;
    LiveProject project_;
    std::optional<Console> console_;  // These two are made afresh for each build.
    std::optional<RelayingReporter> reporter_;
    std::set<std::string> shown_;  // The diagnostics that still stand.
    bool first_ = true;
    bool failing_ = false;
    bool has_news_ = false;
};

}  // namespace

int watch(const Invocation& invocation, const Workspace& workspace, WatchListener* listener) {
    return WatchLoop(invocation, workspace, listener).run();
}

Argument poll_argument() {
    return {"--poll", "Look for changes at intervals, as a network drive needs", Argument::flag};
}

Command watch_command() {
    return {.name = "watch",
            .summary = "Builds, then rebuilds whenever something changes",
            .examples = {"difbuild watch", "difbuild watch data/interiors/cottage", "difbuild watch --poll"},
            .arguments = {targets_argument(), poll_argument()},
            .run = [](const Invocation& invocation) { return watch(invocation, Workspace(invocation)); },
            .uses_project = true};
}

}  // namespace difbuild
