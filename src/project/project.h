// A project as it stands at one moment. It holds the state's lock while it lives.
#pragma once

#include "engine/build.h"
#include "engine/files/snapshot.h"
#include "platform/system.h"
#include "project/manifest/manifest.h"

namespace difbuild {

// The command of a rule finds in this variable the roots whose builds are waiting for it, one a line.
inline constexpr const char* building_variable = "DIFBUILD_BUILDING";
// Names the shared cache that has been given every result that this checkout uses.
inline constexpr const char* published_mark = ".difbuild/published";

class Project {
public:
    // Reads rules/ and the manifest. Throws Error, after leaving what it had looked at in `on_failure`.
    Project(System& system, const std::string& root, State::Access access,
            const std::function<bool()>& keep_waiting, const Overrides& overrides, Snapshot* on_failure);
    // For a rule that runs once: one entry, and no state.
    Project(System& system, const std::string& folder, Entry entry);

    Graph graph() { return {state_, tree_, targets_}; }

    const Manifest& manifest() const { return manifest_; }
    const RuleBook& rules() const { return rules_; }
    // For a build that stops at Ctrl-C, and keeps the manifest's limits.
    BuildSettings settings(Mode mode) const;
    // The engine's build, with the shared cache if there is one. It also reports the manifest's problems and
    // the outputs whose source has gone, and brings the game's stamp file up to date.
    Table<TargetId, Outcome> build(const std::vector<TargetId>& wanted, const BuildSettings& how,
                                   Observer& observer);

    std::vector<TargetId> all_targets() const;
    // Those that make or are made from this file, that lie in this folder, or that have this alias. Throws
    // Error if there are none.
    std::vector<TargetId> select(const std::string& path, const std::string& alias) const;

private:
    void load(const Overrides& overrides);

    System& system_;
    std::string root_;
    std::unique_ptr<Disk> disk_ = system_.open_disk(root_);
    State state_;
    FileTree tree_{state_};
    RuleBook rules_;
    Manifest manifest_;
    std::vector<Diagnostic> problems_;  // Those of planning that need not stop the build.
    Table<TargetId, Target> targets_;
    std::shared_ptr<TeamCache> cache_;
};

// With those in rules/. Throws Error.
RuleBook load_rules(FileTree& tree);
// The nearest folder upward that has a manifest, else one that has state, else `start`, which is absolute.
std::string find_root(const Disk& disk, const std::string& start);

}  // namespace difbuild
