// The layouts in which a level is handed to Marbleland or to OpenMBU. Each reports as an error what the site
// or the game would refuse; docs/missions.md lists that.
#pragma once

#include "scan/bundle.h"
#include "scan/mission/follower.h"

namespace difbuild::scan {

struct Upload {
    FileView& project;
    MissionFollower& follower;
    std::vector<FollowedMission> missions;
    std::vector<BundledFile> files;  // At first, as they would lie in the game.
    Diagnostics& diagnostics;

    void report(Severity severity, const std::string& file, int line, const std::string& message);
    // The packed file that is made of this one; null if there is none.
    BundledFile* packed(const std::optional<std::string>& source);
};

void lay_out_for_marbleland(Upload& upload);
void lay_out_for_openmbu(Upload& upload);

// The rest is what the two share.

// Keeps one of the files that have the same name and bytes, in the deepest folder that they share. Files of
// one name that differ are an error, which says `why`.
void merge_by_name(Upload& upload, std::string_view why);

// A script expression to stand in place of a field's value.
struct NewValue {
    const mission::Field* field = nullptr;
    std::string expression;
};
// Changes the packed copy of the mission.
void rewrite_mission(Upload& upload, const FollowedMission& followed, std::vector<NewValue> values);

// The MissionInfo; if there is none, that is an error. The games' menus cut it out of the text by its lines,
// and one that they would fail on is reported with this severity.
const mission::Object* check_mission_info(Upload& upload, const FollowedMission& followed,
                                          Severity for_menus);

}  // namespace difbuild::scan
