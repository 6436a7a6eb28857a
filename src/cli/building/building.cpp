#include "cli/building/building.h"

#include <algorithm>

#include "base/text/text.h"
#include "cli/building/sharing.h"
#include "platform/files.h"
#include "platform/process.h"

namespace difbuild {
namespace {

constexpr int exit_interrupted = 130;

void report_orphans(const Graph& graph, Reporter& reporter) {
    Diagnostics found;
    for (const std::string& path : orphans(graph)) {
        found.add({Severity::warning,
                   "the source of this output has gone; delete the file, or run `difbuild clean --orphans`",
                   path});
    }
    for (const Diagnostic& diagnostic : found.list()) reporter.diagnostic(diagnostic);
}

void update_game_stamp(Project& project, Reporter& reporter) {
    const std::string& path = project.manifest().game_stamp;
    if (path.empty()) return;
    try {
        const std::string text = game_stamp_text(project.graph());
        if (!stamp_of(path).exists() || read_file(path) != text) write_file_atomically(path, text);
    } catch (const Error& error) {
        reporter.diagnostic(error.diagnostic());
    }
}

int run_build(const Invocation& invocation) {
    Console console(invocation.has("--json"));
    Reporter reporter(console, invocation.has("--trace"));
    const Workspace workspace(invocation);
    catch_interrupts();
    const Mode mode = invocation.has("--dry-run") ? Mode::plan : Mode::build;
    std::unique_ptr<Project> project =
        workspace.open(mode == Mode::plan ? State::Access::read : State::Access::write, console);
    std::vector<TargetId> wanted = workspace.select(*project, invocation.values("TARGET"));
    const bool is_shard = invocation.has("--shard");
    if (is_shard) wanted = shard_of(project->graph(), wanted, invocation.value("--shard"));
    const auto outcomes = build_project(
        *project, wanted,
        {.mode = mode, .force = invocation.has("--force"), .cancelled = interrupted, .publish = is_shard},
        reporter);
    project->graph().state.close();
    // Left to the end of the process: freeing it would take a tenth of a build with nothing to do.
    static const Project* const finished = project.release();

    if (invocation.has("--trace"))
        write_file_atomically(workspace.path_of(invocation.value("--trace")), reporter.trace());
    if (interrupted()) {
        console.remark("difbuild: interrupted");
        console.done(false);
        return exit_interrupted;
    }
    run_after_build(finished->manifest().after_build, reporter.written(), console, reporter);
    reporter.summarise(outcomes, mode);
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Argument targets_argument() {
    return {"TARGET", "An output, one of its sources, a folder or a bundle's name; by default everything",
            Argument::values};
}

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

Table<TargetId, Outcome> build_project(Project& project, const std::vector<TargetId>& wanted,
                                       BuildSettings settings, Reporter& reporter) {
    for (const Diagnostic& warning : project.warnings()) reporter.diagnostic(warning);
    settings.size_limit = project.manifest().cache_size;
    reporter.begin(wanted.size());
    Table<TargetId, Outcome> outcomes = build_sharing(project, wanted, settings, reporter);
    if (settings.mode == Mode::build) update_game_stamp(project, reporter);
    if (wanted.size() == outcomes.size() && !settings.cancelled()) report_orphans(project.graph(), reporter);
    return outcomes;
}

void run_after_build(const std::vector<std::string>& command, const std::vector<std::string>& written,
                     Console& console, Reporter& reporter) {
    if (command.empty() || written.empty()) return;
    std::vector<std::string> paths = as_arguments(written);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    try {
        const ProcessResult process =
            run_process(expand_arguments(command, {{"written", paths}}), interrupted);
        if (const Bytes printed = process.output + process.errors; !trim(printed).empty())
            console.remark(trim(printed));
        if (!process.succeeded() && !interrupted())
            throw Error("'" + command.front() + "' " + process.describe_end());
    } catch (const Error& error) {
        reporter.diagnostic({Severity::error, "after-build: " + error.diagnostic().message, manifest_name});
    }
}

std::string game_stamp_text(const Graph& graph) {
    std::string text;
    for (const Target& target : graph.targets.items) {
        if (target.rule->name != interior_rule || target.name().find_first_of("\t\r\n") != std::string::npos)
            continue;
        const Hash written = graph.tree.file(target.name()).written;
        if (written != no_file) text += to_hex(written) + '\t' + target.name() + '\n';
    }
    return text;
}

}  // namespace difbuild
