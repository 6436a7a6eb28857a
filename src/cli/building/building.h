// The plain `difbuild`, and the parts of it that `watch` and other commands share.
#pragma once

#include "cli/building/workspace.h"
#include "cli/output/reporter.h"

namespace difbuild {

Command build_command();
Argument targets_argument();

// Builds, and then reports outputs whose source has gone and brings the game's stamp file up to date.
Table<TargetId, Outcome> build_project(Project& project, const std::vector<TargetId>& wanted,
                                       BuildSettings settings, Reporter& reporter);
// The manifest's `after-build`, if there is one and anything was written. Close the project first, since the
// command may run difbuild.
void run_after_build(const std::vector<std::string>& command, const std::vector<std::string>& written,
                     Console& console, Reporter& reporter);

// For each interior that difbuild wrote, a hash, a tab and its path.
std::string game_stamp_text(const Graph& graph);

}  // namespace difbuild
