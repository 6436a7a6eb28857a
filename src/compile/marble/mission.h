// From a level to its mission, with the objects, groups and names that its game looks for.
#pragma once

#include "compile/marble/level.h"

namespace difbuild::compile::marble {

struct MissionSettings {
    std::string path;                    // The mission's own, in the project.
    std::vector<std::string> interiors;  // The paths of the interior's parts; the first has the platforms.
    Box bounds;                          // Used if the level has drawn none.
};

// The text of the .mis file. It spells out every object, since the games take none from an interior.
std::string write_mission(const Level& level, const MissionSettings& settings);

}  // namespace difbuild::compile::marble
