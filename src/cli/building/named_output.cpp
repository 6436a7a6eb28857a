#include "cli/building/named_output.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "project/planning/protected_inputs.h"

namespace difbuild {
namespace {

// A target that reads this file, under any name. The maps are scanned afresh and without the state, whose
// lock we may hold ourselves.
std::optional<std::string> reader_of(const Workspace& workspace, const std::string& path) {
    std::unique_ptr<Project> project;
    try {
        project = workspace.open_without_state();
    } catch (const Error&) {
        return std::nullopt;  // A command that needs the manifest will report its mistake.
    }
    BuildSettings settings = project->settings(Mode::plan);
    settings.list_dependencies = true;
    Observer nobody;
    const auto outcomes = build(project->graph(), project->all_targets(), settings, nobody);
    const Disk& disk = workspace.disk();
    const Stamp stamp = disk.stamp(path);
    for (const TargetId id : outcomes.ids()) {
        const auto is_it = [&](const Dependency& used) {
            return used.path && disk.stamp(*used.path) == stamp &&
                   disk.real_path(*used.path) == disk.real_path(path);
        };
        if (std::ranges::any_of(outcomes[id].dependencies, is_it)) return project->graph().targets[id].name();
    }
    return std::nullopt;
}

}  // namespace

NamedOutput::NamedOutput(const Workspace& workspace, const std::string& word, const char* kind)
    : disk_(workspace.disk()), path_(workspace.path_of(word)) {
    // A rule's command is given paths in the scratch folder.
    if (is_reserved(path_) && !is_within(path_, scratch_folder))
        throw Error("this is one of difbuild's own files; choose another path", path_);
    const auto input_test = [&](const std::string& path) -> std::optional<std::string> {
        if (const char* found = input_kind(path); found != nullptr && found != kind) return found;
        const std::optional<std::string> reader = reader_of(workspace, path);
        return reader ? std::optional("used by " + *reader) : std::nullopt;
    };
    SafeWriter(disk_, input_test).check_logged(path_);
}

void NamedOutput::write(ByteView bytes, Console& console) const {
    if (const auto kept = SafeWriter(disk_).write_logged(path_, bytes)) console.diagnostic(*kept);
}

}  // namespace difbuild
