#pragma once

#include "cli/arguments/command.h"
#include "cli/output/console.h"
#include "project/project.h"

namespace difbuild {

// The project that a command was started in. Making one enters its root.
class Workspace {
public:
    // Takes the profile and the compile options from the command line. Throws Error.
    explicit Workspace(const Invocation& invocation);

    // Waits for another difbuild, saying so, until `interrupted`. Throws Error.
    std::unique_ptr<Project> open(State::Access access, Console& console,
                                  Snapshot* on_failure = nullptr) const;
    // A path from the command line, relative to the root.
    std::string path_of(const std::string& word) const;
    // The targets that these words name; all, if there are none. Throws Error.
    std::vector<TargetId> select(const Project& project, const std::vector<std::string>& words) const;

private:
    std::string start_;
    std::string root_;
    Overrides overrides_;
};

Argument argument_for(const OptionRule& option);

}  // namespace difbuild
