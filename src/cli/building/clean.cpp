#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/workspace.h"
#include "cli/output/reporter.h"
#include "project/game_stamp.h"
#include "project/planning/on_request.h"

namespace difbuild {
namespace {

std::vector<File*> files_to_clean(const Graph& graph, const std::vector<TargetId>& wanted,
                                  bool with_orphans) {
    std::vector<File*> files = graph.tree.written_files();
    // A file of the user's may be waiting to go back to a place where the state knows of no output.
    for (const TargetId id :
         graph.tree.disk().stamp(replaced_folder).exists() ? wanted : std::vector<TargetId>{}) {
        for (const std::string& path : graph.targets[id].outputs) {
            if (!path.empty() && SafeWriter(graph.tree.disk()).kept_copy(path))
                files.push_back(&graph.tree.file(path));
        }
    }
    std::erase_if(files, [&](const File* file) {
        const File* output = output_holding(graph.tree, file->path);
        if (output == nullptr) return !with_orphans;
        return !std::ranges::includes(wanted, output->producers);
    });
    std::ranges::sort(files, {}, &File::path);
    files.erase(std::unique(files.begin(), files.end()), files.end());
    return files;
}

// Those of an output that is a folder, as far as they are empty now.
void remove_folders(FileTree& tree, const File& file) {
    const File* output = output_holding(tree, file.path);
    if (output == nullptr) return;
    std::string_view folder = folder_of(file.path);
    while (is_within(folder, output->path) && tree.disk().remove_empty_folder(std::string(folder))) {
        folder = folder_of(folder);
    }
}

// Returns whether a file was removed, or would be. Throws Error.
bool clean_file(FileTree& tree, File& file, bool dry, Console& console, Reporter& reporter) {
    const SafeWriter writer(tree.disk());
    const bool ours = tree.is_ours(file);
    const bool vacant = tree.hash(file) == no_file;
    if (!ours && !vacant && file.written != no_file)
        reporter.diagnostic(
            {Severity::note, "kept, because it was changed after difbuild wrote it", file.path});
    FileTree::Retracted done{ours, (ours || vacant) && writer.kept_copy(file.path)};
    if (!dry) done = tree.retract(file);
    if (!dry && done.removed) remove_folders(tree, file);

    if (done.removed) {
        console.emit(
            Event("output").text("path", file.path).text("status", dry ? "would-remove" : "removed"));
        console.say((dry ? "would remove " : "removed ") + file.path);
    }
    if (done.restored) {
        console.emit(
            Event("output").text("path", file.path).text("status", dry ? "would-restore" : "restored"));
        console.say((dry ? "would put back your " : "put back your ") + file.path);
    }
    if (const auto earlier = dry ? std::nullopt : writer.kept_copy(file.path))
        reporter.diagnostic(
            {Severity::note, "an earlier file of yours is still kept as " + *earlier, file.path});
    return done.removed;
}

int run_clean(const Invocation& invocation) {
    Console console(invocation);
    Reporter reporter(console);
    const Workspace workspace(invocation);
    const bool dry = invocation.has("--dry-run");
    const bool has_state = workspace.disk().stamp(state_folder).exists();
    const auto project =
        workspace.open(dry || !has_state ? State::Access::read : State::Access::write, console);
    const Graph graph = project->graph();
    const bool only_orphans = invocation.has("--orphans");
    const bool everything = !only_orphans && !invocation.has("TARGET");
    const std::vector<TargetId> wanted =
        only_orphans ? std::vector<TargetId>{} : workspace.select(*project, invocation.values("TARGET"));

    const std::string& stamp = project->manifest().game_stamp;
    if (everything && !dry && !stamp.empty())
        SafeWriter(workspace.disk()).remove(stamp, is_game_stamp(workspace.disk(), stamp));
    std::size_t removed = 0;
    const auto spared =
        only_orphans ? outputs_made_on_request(graph, project->rules()) : std::set<std::string>{};
    for (File* file : files_to_clean(graph, wanted, everything || only_orphans)) {
        if (spared.contains(file->path)) continue;
        try {
            removed += clean_file(graph.tree, *file, dry, console, reporter) ? 1 : 0;
        } catch (const Error& error) {
            reporter.diagnostic(error.diagnostic());
        }
    }
    graph.tree.save(false, project->manifest().cache_size);
    console.say(counted(removed, "file") + (dry ? " to remove" : " removed"));
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command clean_command() {
    return {.name = "clean",
            .summary =
                "Removes what difbuild wrote and nobody has changed since, and puts back what that replaced",
            .examples = {"difbuild clean", "difbuild clean -n data/interiors/cottage",
                         "difbuild clean --orphans"},
            .arguments = {targets_argument(),
                          {"-n,--dry-run", "Say what would be removed, and change nothing", Argument::flag},
                          {"--orphans", "Only the outputs whose source has gone", Argument::flag}},
            .run = run_clean,
            .uses_project = true};
}

}  // namespace difbuild
