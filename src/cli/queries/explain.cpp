#include <fmt/format.h>

#include <algorithm>

#include "base/text/text.h"
#include "base/threads/parallel.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"

namespace difbuild {
namespace {

// What one cause leads to, among the targets of one rule.
struct Effect {
    std::set<std::string> targets;
    // Each stage's place in its rule, and the most certain thing said of it.
    std::map<std::size_t, StageEvent::Status> stages;
};

class Explainer : public Observer {
public:
    explicit Explainer(Console& console) : console_(console), reporter_(console) {}

    void stage_finished(const StageEvent& event) override {
        reporter_.stage_finished(event);
        for (const std::string& cause : event.causes) {
            Effect& effect = effect_of(cause, event.target);
            const std::size_t index = &event.stage - event.target.rule->stages.data();
            StageEvent::Status& status = effect.stages.try_emplace(index, event.status).first->second;
            if (event.status == StageEvent::Status::would_run) status = event.status;
        }
    }

    void output(const OutputEvent& event) override {
        if (console_.is_json()) reporter_.output(event);
        if (!event.cause.empty()) effect_of(event.cause, *event.target);
    }

    void diagnostic(const Diagnostic& diagnostic) override {
        if (diagnostic.severity == Severity::error) reporter_.diagnostic(diagnostic);
    }

    int finish() {
        for (const auto& [key, effect] : effects_) {
            const std::string& cause = key.first;
            const std::string message =
                fmt::format("{}: {}", cause, describe(*rules_.at(key.second), effect, cause));
            console_.say(message);
            console_.emit(Event("explanation")
                              .text("cause", cause)
                              .text("message", message)
                              .texts("targets", {effect.targets.begin(), effect.targets.end()}));
        }
        if (effects_.empty() && !reporter_.saw_error())
            console_.say("nothing to do: everything is up to date");
        console_.done(!reporter_.saw_error());
        return reporter_.saw_error() ? exit_failed : exit_done;
    }

private:
    Effect& effect_of(const std::string& cause, const Target& target) {
        rules_[target.rule->name] = target.rule;
        Effect& effect = effects_[{cause, target.rule->name}];
        effect.targets.insert(target.name());
        return effect;
    }

    static std::string describe(const Rule& rule, const Effect& effect, const std::string& cause) {
        const std::string whom =
            effect.targets.size() == 1 ? *effect.targets.begin() : counted(effect.targets.size(), rule.noun);
        // Scanning has been done by now, and is only worth a word if nothing comes of it.
        const bool only_scans = std::ranges::all_of(
            effect.stages, [&](const auto& stage) { return rule.stages[stage.first].scan; });
        const auto work = [&](StageEvent::Status wanted) {
            std::vector<std::string> names;
            for (const auto& [index, status] : effect.stages) {
                const StageRule& stage = rule.stages[index];
                if (status == wanted && (only_scans || !stage.scan) && !contains(names, stage.does))
                    names.push_back(stage.does);
            }
            return join(names, ", ");
        };
        std::string certain = work(StageEvent::Status::would_run);
        if (!only_scans && !certain.empty()) {
            const std::string& affected = rule.stages[effect.stages.begin()->first].affects;
            if (!affected.empty()) certain = affected;
        }
        const std::string possible = work(StageEvent::Status::may_run);
        if (std::ranges::count(effect.stages, StageEvent::Status::failed,
                               [](const auto& stage) { return stage.second; }) > 0) {
            return whom + " would fail";
        }
        if (certain.empty() && possible.empty()) return whom + " from stored results";
        if (cause == never_built) return "all of " + whom;
        if (certain.empty()) return fmt::format("perhaps {} of {}", possible, whom);
        return fmt::format("{} of {}{}", certain, whom, possible.empty() ? "" : ", then perhaps " + possible);
    }

    Console& console_;
    Reporter reporter_;
    std::map<std::pair<std::string, std::string>, Effect> effects_;  // By cause and rule.
    std::map<std::string, const Rule*> rules_;
};

int run_explain(const Invocation& invocation) {
    Console console(invocation);
    const Workspace workspace(invocation);
    const auto project = workspace.open(State::Access::read, console);
    Explainer explainer(console);
    build(project->graph(), workspace.select(*project, invocation.values("TARGET")),
          project->settings(Mode::plan), explainer);
    Cancellation::throw_if_due();
    return explainer.finish();
}

}  // namespace

Command explain_command() {
    return {.name = "explain",
            .summary = "Says what a build would do, and why",
            .examples = {"difbuild explain", "difbuild explain --profile final data/interiors/cottage"},
            .arguments = {targets_argument()},
            .run = run_explain,
            .uses_project = true};
}

}  // namespace difbuild
