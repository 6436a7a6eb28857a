// The loop of `watch` and `view`.
#pragma once

#include "cli/building/workspace.h"
#include "project/live/live_project.h"

namespace difbuild {

// Hears of each build, beside the terminal. As an Observer, it hears only of finished stages and diagnostics.
class WatchListener : public Observer {
public:
    virtual void build_began() = 0;
    virtual void project_opened(Project& project) = 0;
    virtual std::vector<TargetId> select(const Project& project) = 0;
    // Not called for a build that a newer save has cut short.
    virtual void build_ended(const std::shared_ptr<const BuildReport>& report) = 0;
};

// Builds after every change, until Ctrl-C. Without a listener, the command line names the targets.
int watch(const Invocation& invocation, const Workspace& workspace, WatchListener* listener = nullptr);

Argument poll_argument();

}  // namespace difbuild
