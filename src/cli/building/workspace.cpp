#include "cli/building/workspace.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/building/sharing.h"

namespace difbuild {
namespace {

// A rule may run difbuild, which may in turn have to run another rule's command. Deeper than this is a loop.
constexpr std::ptrdiff_t deepest_nesting = 2;

// How many builds of this root are waiting for this process.
std::ptrdiff_t nesting_in(const std::string& root, const System& system) {
    const std::string roots = system.variable(building_variable);
    return std::ranges::count(split(roots, "\n"), root);
}

// Both are absolute and normal.
std::string relative_to(std::string_view folder, std::string_view path) {
    std::string up;
    for (; !is_within(path, folder); folder = folder_of(folder)) up += "../";
    return normal_path("./" + up + std::string(path.substr(folder.size())));
}

}  // namespace

Workspace::Workspace(const Invocation& invocation)
    : system_(invocation.system),
      start_(invocation.folder),
      root_(find_root(*invocation.open_disk(), start_)),
      disk_(system_.open_disk(root_)),
      depth_(nesting_in(root_, system_)),
      overrides_{invocation.value("--profile")},
      cache_(cache_location(invocation), invocation.has("--cache-read-only")) {
    if (const RuleFile* interior = built_in_rule(interior_rule)) {
        for (const OptionRule& option : interior->options) {
            std::vector<std::string> words = invocation.values("--" + option.name);
            if (option.type == OptionRule::Type::path) {
                for (std::string& word : words) word = path_of(word);
            }
            if (!words.empty()) overrides_.interior_options.push_back(option.parse(words));
        }
    }
    for (const std::string& word : invocation.values("TARGET")) {
        const std::string path = path_of(word);
        const Stamp stamp = disk_->stamp(path);
        if (stamp.exists() && stamp.is_folder == 0 && !leaves_root(path))
            overrides_.named_files.push_back(path);
    }
    const auto is_map = [](const std::string& path) {
        return equal_ignoring_case(extension_of(path), ".map");
    };
    const std::size_t maps = std::ranges::count_if(overrides_.named_files, is_map);
    overrides_.names_only_maps = maps > 0 && maps == invocation.values("TARGET").size();
    overrides_.cache = cache_for(invocation);
    if (depth_ > deepest_nesting)
        throw Error("a rule's command runs difbuild, which runs that rule again; change the command");
}

std::unique_ptr<Project> Workspace::open(State::Access access, Console& console, Snapshot* on_failure) const {
    bool said = false;
    bool held_by_parent = false;
    const auto keep_waiting = [&] {
        held_by_parent = is_nested();
        if (held_by_parent) return false;
        if (!std::exchange(said, true))
            console.remark("difbuild: waiting for another difbuild in this project to finish");
        return !system_.interrupted();
    };
    // State marks a folder as a project's root, so none is left where there is nothing to build.
    if (access == State::Access::write && !overrides_.names_only_maps &&
        !system_.open_disk(root_)->stamp(state_folder).exists()) {
        auto project = std::make_unique<Project>(system_, root_, State::Access::none, keep_waiting,
                                                 overrides_, on_failure);
        if (project->graph().targets.size() == 0) return project;
    }
    auto project = std::make_unique<Project>(system_, root_, access, keep_waiting, overrides_, on_failure);
    if (held_by_parent && access == State::Access::write) {
        throw Error(
            "a rule's command cannot build or clean the project that is running it; name the other output "
            "among the stage's 'inputs', or use 'after-build'");
    }
    return project;
}

std::unique_ptr<Project> Workspace::open_without_state() const {
    return std::make_unique<Project>(system_, root_, State::Access::none, nullptr, overrides_, nullptr);
}

Hash Workspace::request() const {
    // A cache's folder is relative to where difbuild was started.
    const std::string start = cache_.first.empty() ? "" : start_;
    return hash_of(encode(overrides_.profile) + encode(overrides_.interior_options) + encode(cache_) + start);
}

std::string Workspace::path_of(const std::string& word) const {
    const std::string given = normal_path(word);
    if (!is_absolute(given)) return relative_to(root_, normal_path(join_path(start_, given)));
    if (is_within(given, root_)) return relative_to(root_, given);
    // The root is known by its real path, and an editor may reach it through a link.
    const std::string real = disk_->real_path(given);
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

Argument targets_argument() {
    return {"TARGET", "An output, one of its sources, a folder or a bundle's name; by default everything",
            Argument::values};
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
