// The plain `difbuild`.
#include <algorithm>

#include "base/threads/parallel.h"
#include "cli/building/after_build.h"
#include "cli/building/named_output.h"
#include "cli/building/sharing.h"
#include "project/stored_snapshot.h"

namespace difbuild {
namespace {

// Whether it asks for all that is out of date, and for nothing more.
bool is_plain(const Invocation& invocation) {
    return std::ranges::none_of(std::array{"TARGET", "--dry-run", "--force", "--shard", "--trace"},
                                [&](const char* name) { return invocation.has(name); });
}

bool all_succeeded(const Table<TargetId, Outcome>& outcomes) {
    return std::ranges::all_of(outcomes.items, [](const Outcome& outcome) {
        return outcome.status == Outcome::Status::fresh || outcome.status == Outcome::Status::built;
    });
}

// Returns whether the stored snapshot shows that, and then has said so.
bool has_nothing_to_do(System& system, const Workspace& workspace, Console& console) {
    const auto targets = targets_up_to_date(system, workspace.disk(), workspace.request());
    if (!targets || AfterBuild::is_pending(workspace.disk())) return false;
    Reporter(console).summarise({std::vector<Outcome>(*targets, {Outcome::Status::fresh})}, Mode::build);
    console.done(true);
    return true;
}

int run_build(const Invocation& invocation) {
    Console console(invocation);
    const Workspace workspace(invocation);
    if (is_plain(invocation) && has_nothing_to_do(invocation.system, workspace, console)) return exit_done;
    std::optional<NamedOutput> trace;
    if (invocation.has("--trace")) trace.emplace(workspace, invocation.value("--trace"));
    const Mode mode = invocation.has("--dry-run") ? Mode::plan : Mode::build;
    std::unique_ptr<Project> project =
        workspace.open(mode == Mode::plan ? State::Access::read : State::Access::write, console);

    std::vector<TargetId> wanted = workspace.select(*project, invocation.values("TARGET"));
    BuildSettings settings = project->settings(mode);
    settings.force = invocation.has("--force");
    settings.publish = invocation.has("--shard");
    if (settings.publish) wanted = shard_of(project->graph(), wanted, invocation.value("--shard"));

    Reporter reporter(console, trace.has_value());
    AfterBuild after_build(invocation.system, workspace.root());
    if (mode == Mode::build) after_build.follow(*project, reporter);
    const auto outcomes = project->build(wanted, settings, reporter);
    if (is_plain(invocation) && all_succeeded(outcomes) && reporter.diagnostics().empty() &&
        !settings.cancelled())
        store_snapshot(invocation.system, *project, workspace.request());
    project->graph().state.close();
    // Freeing it would take a tenth of a build with nothing to do.
    if (invocation.leftovers != nullptr) invocation.leftovers->emplace_back(std::move(project));

    if (trace) trace->write(chrome_trace(reporter.spans()), console);
    Cancellation::throw_if_due();
    after_build.run(console, reporter);
    Cancellation::throw_if_due();
    reporter.summarise(outcomes, mode);
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command build_command() {
    return {.summary = "Builds Torque .dif interiors from .map files, and only those that changed",
            .examples = {"difbuild", "difbuild data/interiors/cottage", "difbuild --profile final -j4",
                         "difbuild -n", "difbuild --target mbg level1.map"},
            .arguments = {targets_argument(),
                          {"-n,--dry-run", "Say what would be built, and change nothing", Argument::flag},
                          {"-B,--force", "Run every stage, whatever is stored", Argument::flag},
                          {"--shard", "Build only the Ith of N shares of the work, given as I/N"},
                          {"--trace", "Write a Chrome trace of the stages to this file"}},
            .run = run_build,
            .uses_project = true};
}

}  // namespace difbuild
