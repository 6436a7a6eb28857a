#pragma once

#include "cli/building/workspace.h"

namespace difbuild {

// What deps, users, graph and check are asked about. Both lists are sorted.
struct Selection {
    std::vector<TargetId> targets;
    std::vector<std::string> missions;  // Those that the targets make too.
};

// All, if there are no words. Throws Error for one that names neither a target nor a mission.
Selection select_with_missions(const Workspace& workspace, Project& project,
                               const std::vector<std::string>& words);
Argument targets_and_missions_argument();

}  // namespace difbuild
