#pragma once

#include "scan/mission/follower.h"

namespace difbuild::scan {

// Notes each reason why the list of files may be incomplete.
void report_gaps(const FollowedMission& followed, Diagnostics& diagnostics);

// Reports, at the mission's line and with this severity, each file that the game could not use. The gaps
// are noted too.
void report_problems(const FollowedMission& followed, Severity severity, Diagnostics& diagnostics);

}  // namespace difbuild::scan
