#include "project/project.h"

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "platform/file_names.h"
#include "project/planning/plan.h"

namespace difbuild {
namespace {

bool any_path(const Target& target, const auto& accept) {
    return std::ranges::any_of(target.sources, accept, &Source::path) ||
           std::ranges::any_of(target.outputs,
                               [&](const std::string& path) { return !path.empty() && accept(path); });
}

Bytes read(FileTree& tree, const std::string& path) {
    Bytes text;
    tree.read(tree.file(path), text);
    return text;
}

// Empty if there is none. One that is misnamed, or a link that leads nowhere, must not pass for none.
Bytes read_manifest(FileTree& tree) {
    if (tree.hash(tree.file(manifest_name)) != no_file) return read(tree, manifest_name);
    for (const char* name : {manifest_name, "difbuild.yml", "difbuild.yaml.txt"}) {
        for (const std::string& path : tree.match_sources(name)) {
            if (path == manifest_name) return read(tree, path);
            throw Error(
                std::string("a manifest is read only under the name ") + manifest_name + "; rename this file",
                path);
        }
    }
    return {};
}

}  // namespace

RuleBook load_rules(FileTree& tree) {
    RuleBook rules;
    const auto match = [&](const std::string& pattern) { return tree.match_sources(pattern); };
    for (const std::string& path : find_rule_files(match)) rules.add(read(tree, path), path);
    return rules;
}

Project::Project(System& system, const std::string& root, State::Access access,
                 const std::function<bool()>& keep_waiting, const Overrides& overrides, Snapshot* on_failure)
    : system_(system),
      root_(root),
      state_({*disk_, system.clock(), system.processes()}, access, keep_waiting),
      cache_(overrides.cache) {
    try {
        load(overrides);
    } catch (const Error&) {
        if (on_failure != nullptr) *on_failure = Snapshot(tree_);
        throw;
    }
}

void Project::load(const Overrides& overrides) {
    rules_ = load_rules(tree_);
    manifest_ = parse_manifest(read_manifest(tree_), rules_, overrides);
    targets_ = plan_targets(manifest_, tree_, problems_);
}

Project::Project(System& system, const std::string& folder, Entry entry)
    : system_(system),
      root_(folder),
      state_({*disk_, system.clock(), system.processes()}, State::Access::none, {}) {
    manifest_.entries.push_back(std::move(entry));
    targets_ = plan_targets(manifest_, tree_, problems_);
}

std::vector<TargetId> Project::all_targets() const {
    std::vector<TargetId> ids;
    ids.reserve(targets_.size());
    for (const TargetId id : targets_.ids()) ids.push_back(id);
    return ids;
}

std::vector<TargetId> Project::select(const std::string& path, const std::string& alias) const {
    const auto where = [&](const auto& accept) {
        std::vector<TargetId> ids = all_targets();
        std::erase_if(ids, [&](TargetId id) { return !accept(targets_[id]); });
        return ids;
    };
    const std::string folded = lower(folded_path(path));
    const std::array<std::function<bool(const Target&)>, 4> tests{
        [&](const Target& target) { return !alias.empty() && target.alias == alias; },
        [&](const Target& target) { return target.name() == path && !path.empty(); },
        [&](const Target& target) {
            return any_path(target, [&](const std::string& own) { return is_within(own, path); });
        },
        [&](const Target& target) {
            return any_path(
                target, [&](const std::string& own) { return is_within(lower(folded_path(own)), folded); });
        }};
    for (const auto& test : tests) {
        if (std::vector<TargetId> ids = where(test); !ids.empty()) return ids;
    }
    if (const File* set = tree_.set_of(path)) return set->producers;
    std::vector<std::string> known;
    for (const Target& target : targets_.items) {
        known.push_back(target.alias.empty() ? target.name() : target.alias);
        for (const Source& source : target.sources) known.push_back(source.path);
    }
    const std::optional<std::string> nearest = nearest_word(path, known);
    throw Error(
        "nothing is built from or into '" + alias + "'; " +
        (nearest ? "did you mean '" + *nearest + "'?" : "name an output, a source, a folder or a bundle"));
}

std::string find_root(const Disk& disk, const std::string& start) {
    for (const char* sign : {manifest_name, state_folder}) {
        for (std::string_view folder = start;; folder = folder_of(folder)) {
            if (disk.stamp(join_path(folder, sign)).exists()) return std::string(folder);
            if (folder == folder_of(folder)) break;
        }
    }
    return start;
}

}  // namespace difbuild
