// How a plain build finds that there is nothing to do, without loading the state or listing the targets.
//
// A build that leaves every target up to date, and has nothing to warn of, stores its Snapshot. While that
// holds, the same program with the same options would do nothing. Whoever opens the state for writing removes
// the file, so it speaks of the last build only.
#pragma once

#include "project/project.h"

namespace difbuild {

// `request` is a digest of all that the command line and the environment add to the project's files. Call
// this after a build of all targets, with the state still open. A failure only costs the next build time.
void store_snapshot(System& system, Project& project, const Hash& request);

// The number of targets, if a stored snapshot shows them all to be up to date. `disk` is the root's.
std::optional<std::uint32_t> targets_up_to_date(System& system, Disk& disk, const Hash& request);

}  // namespace difbuild
