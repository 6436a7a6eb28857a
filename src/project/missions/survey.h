// Missions are no targets: nothing is made of one unless a bundle packs it, so a build never pays for them.
// The commands that ask about them follow them here, once the targets have been run in memory.
#pragma once

#include "project/project.h"
#include "scan/mission/follower.h"

namespace difbuild {

// The mission at this path or those below it, with the ones that are yet to be made; sorted. Those of a stock
// game are left out.
std::vector<std::string> find_missions(Project& project, const std::string& path);

// The game that a mission is taken to be for: that of the interior that lies nearest.
struct MissionGame {
    dif::Target target = dif::Target::tge;
    scan::Stock stock;
};
std::map<std::string, MissionGame> games_of(Project& project, const std::vector<std::string>& missions);

class MissionObserver {
public:
    virtual ~MissionObserver() = default;
    virtual void followed(const scan::FollowedMission& mission) = 0;
    // The mission is empty, could not be read, or could be read only as an earlier build left it. Never an
    // error.
    virtual void not_followed(const Diagnostic& why) = 0;
};

// `outcomes` are those of a check or a plan with these settings, which list dependencies. The targets that it
// skipped and that the missions need are run in the same way, told to `observer` and added.
void survey_missions(Project& project, const std::vector<std::string>& missions,
                     const BuildSettings& settings, Observer& observer, Table<TargetId, Outcome>& outcomes,
                     MissionObserver& listener);

}  // namespace difbuild
