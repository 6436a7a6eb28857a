#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/building.h"
#include "platform/files.h"

namespace difbuild {
namespace {

std::vector<File*> files_to_clean(const Graph& graph, const std::vector<TargetId>& wanted,
                                  bool with_orphans) {
    std::vector<File*> files = graph.tree.written_files();
    std::erase_if(files, [&](const File* file) {
        const File* output = output_holding(graph.tree, file->path);
        if (output == nullptr) return !with_orphans;
        return !std::ranges::includes(wanted, output->producers);
    });
    std::ranges::sort(files, {}, &File::path);
    return files;
}

// Those of an output that is a folder, as far as they are empty now.
void remove_folders(FileTree& tree, const File& file) {
    const File* output = output_holding(tree, file.path);
    if (output == nullptr) return;
    std::string_view folder = folder_of(file.path);
    while (is_within(folder, output->path) && remove_empty_folder(std::string(folder))) {
        folder = folder_of(folder);
    }
}

int run_clean(const Invocation& invocation) {
    Console console(invocation.has("--json"));
    Reporter reporter(console);
    const Workspace workspace(invocation);
    const bool dry = invocation.has("--dry-run");
    const bool has_state = stamp_of(state_folder).exists();
    const auto project =
        workspace.open(dry || !has_state ? State::Access::read : State::Access::write, console);
    const Graph graph = project->graph();
    const bool only_orphans = invocation.has("--orphans");
    const bool everything = !only_orphans && !invocation.has("TARGET");
    const std::vector<TargetId> wanted =
        only_orphans ? std::vector<TargetId>{} : workspace.select(*project, invocation.values("TARGET"));

    const std::string& stamp = project->manifest().game_stamp;
    if (everything && !dry && !stamp.empty() && stamp_of(stamp).exists() &&
        read_file(stamp) == game_stamp_text(graph)) {
        remove_file(stamp);
    }
    std::size_t removed = 0;
    for (File* file : files_to_clean(graph, wanted, everything || only_orphans)) {
        const bool ours = graph.tree.is_ours(*file);
        if (!ours && graph.tree.hash(*file) != no_file) {
            reporter.diagnostic(
                {Severity::note, "kept, because it was changed after difbuild wrote it", file->path});
        }
        try {
            if (!dry && graph.tree.retract(*file)) remove_folders(graph.tree, *file);
        } catch (const Error& error) {
            reporter.diagnostic(error.diagnostic());
            continue;
        }
        if (!ours) continue;
        ++removed;
        console.emit(
            Event("output").text("path", file->path).text("status", dry ? "would-remove" : "removed"));
        console.say((dry ? "would remove " : "removed ") + file->path);
    }
    graph.tree.save(false);
    graph.state.commit(project->manifest().cache_size);
    console.say(counted(removed, "file") + (dry ? " to remove" : " removed"));
    console.done(!reporter.saw_error());
    return reporter.saw_error() ? exit_failed : exit_done;
}

}  // namespace

Command clean_command() {
    return {.name = "clean",
            .summary = "Removes the files that difbuild wrote and nobody has changed since",
            .examples = {"difbuild clean", "difbuild clean -n data/interiors/cottage",
                         "difbuild clean --orphans"},
            .arguments = {targets_argument(),
                          {"-n,--dry-run", "Say what would be removed, and change nothing", Argument::flag},
                          {"--orphans", "Only the outputs whose source has gone", Argument::flag}},
            .run = run_clean,
            .uses_project = true};
}

}  // namespace difbuild
