#include "cli/building/workspace.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/sharing.h"

namespace difbuild {
namespace {

// Both are absolute and normal.
std::string relative_to(std::string_view folder, std::string_view path) {
    std::string up;
    for (; !is_within(path, folder); folder = folder_of(folder)) up += "../";
    return normal_path("./" + up + std::string(path.substr(folder.size())));
}

}  // namespace

Workspace::Workspace(const Invocation& invocation)
    : start_(current_folder()), root_(find_root(start_)), overrides_{invocation.value("--profile")} {
    if (const RuleFile* interior = built_in_rule(interior_rule)) {
        for (const OptionRule& option : interior->options) {
            std::vector<std::string> words = invocation.values("--" + option.name);
            if (option.type == OptionRule::Type::path) {
                for (std::string& word : words) word = path_of(word);
            }
            if (!words.empty()) overrides_.interior_options.push_back(option.parse(words));
        }
    }
    overrides_.cache = cache_for(invocation);
    enter_folder(root_);
}

std::unique_ptr<Project> Workspace::open(State::Access access, Console& console, Snapshot* on_failure) const {
    bool said = false;
    const auto keep_waiting = [&] {
        if (!std::exchange(said, true))
            console.remark("difbuild: waiting for another difbuild in this project to finish");
        return !interrupted();
    };
    // State marks a folder as a project's root, so none is left where there is nothing to build.
    if (access == State::Access::write && !stamp_of(state_folder).exists()) {
        auto project = std::make_unique<Project>(State::Access::none, keep_waiting, overrides_, on_failure);
        if (project->graph().targets.size() == 0) return project;
    }
    return std::make_unique<Project>(access, keep_waiting, overrides_, on_failure);
}

std::string Workspace::path_of(const std::string& word) const {
    const std::string given = normal_path(word);
    if (!given.starts_with('/')) return relative_to(root_, normal_path(join_path(start_, given)));
    if (is_within(given, root_)) return relative_to(root_, given);
    // The root is known by its real path, and an editor may reach it through a link.
    const std::string real = real_path(given);
    return is_within(real, root_) ? relative_to(root_, real) : given;
}

std::vector<TargetId> Workspace::select(const Project& project, const std::vector<std::string>& words) const {
    if (words.empty()) return project.all_targets();
    std::vector<TargetId> ids;
    for (const std::string& word : words) {
        const std::vector<TargetId> named = project.select(path_of(word), word);
        ids.insert(ids.end(), named.begin(), named.end());
    }
    std::sort(ids.begin(), ids.end());
    ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
    return ids;
}

Argument argument_for(const OptionRule& option) {
    const Argument::Kind kind = option.type == OptionRule::Type::flag ? Argument::toggle
                                : option.list                         ? Argument::values
                                                                      : Argument::value;
    std::string help = option.help;
    if (!option.default_items.empty() && kind != Argument::toggle)
        help += " (default: " + join(option.default_items, ",") + ")";
    return {(option.letter.empty() ? "--" : "-" + option.letter + ",--") + option.name, help, kind,
            option.required, option.list ? std::vector<std::string>{} : option.choices};
}

}  // namespace difbuild
