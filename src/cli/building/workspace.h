#pragma once

#include "cli/arguments/command.h"
#include "cli/output/console.h"
#include "project/project.h"

namespace difbuild {

// The project that a command was started in, with what the command line says about it.
class Workspace {
public:
    // Takes the profile, the cache and the compile options from the command line. Throws Error.
    explicit Workspace(const Invocation& invocation);

    // Waits for another difbuild, saying so, until Ctrl-C. Throws Error.
    std::unique_ptr<Project> open(State::Access access, Console& console,
                                  Snapshot* on_failure = nullptr) const;
    std::unique_ptr<Project> open_without_state() const;
    // Whether we are the command of a rule in this very project, whose build is waiting for us.
    bool is_nested() const { return depth_ > 0; }

    // A digest of what the command line and the environment add to the project's files, targets aside.
    Hash request() const;
    const std::string& root() const { return root_; }
    // As seen from the root.
    Disk& disk() const { return *disk_; }
    // A path from the command line, relative to the root.
    std::string path_of(const std::string& word) const;
    // The targets that these words name; all, if there are none. Throws Error.
    std::vector<TargetId> select(const Project& project, const std::vector<std::string>& words) const;

private:
    System& system_;
    std::string start_;
    std::string root_;
    std::unique_ptr<Disk> disk_;
    std::ptrdiff_t depth_;
    Overrides overrides_;
    std::pair<std::string, bool> cache_;  // Its location, and whether it is only read.
};

Argument targets_argument();
Argument argument_for(const OptionRule& option);

}  // namespace difbuild
