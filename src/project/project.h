// The project in the current folder, as it stands at one moment. It holds the state's lock while it lives.
#pragma once

#include "engine/build.h"
#include "engine/files/snapshot.h"
#include "project/manifest.h"

namespace difbuild {

class Project {
public:
    // Reads rules/ and the manifest. Throws Error, after leaving what it had looked at in `on_failure`.
    Project(State::Access access, const std::function<bool()>& keep_waiting, const Overrides& overrides,
            Snapshot* on_failure);
    // For a rule that runs once: one entry, and no state.
    explicit Project(Entry entry);

    Graph graph() { return {state_, tree_, targets_}; }
    TeamCache* cache() const { return cache_.get(); }
    const Manifest& manifest() const { return manifest_; }
    const std::vector<Diagnostic>& warnings() const { return warnings_; }

    std::vector<TargetId> all_targets() const;
    // Those that make or are made from this file, that lie in this folder, or that have this alias. Throws
    // Error if there are none.
    std::vector<TargetId> select(const std::string& path, const std::string& alias) const;

private:
    void load(const Overrides& overrides);

    State state_;
    FileTree tree_{state_};
    RuleBook rules_;
    Manifest manifest_;
    std::vector<Diagnostic> warnings_;
    Table<TargetId, Target> targets_;
    std::shared_ptr<TeamCache> cache_;
};

// With those in rules/. Throws Error.
RuleBook load_rules(FileTree& tree);
// The nearest folder upward that has a manifest, else one that has state, else `start`, which is absolute.
std::string find_root(const std::string& start);

}  // namespace difbuild
