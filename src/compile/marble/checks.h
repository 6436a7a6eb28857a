// The mistakes in a level that would otherwise show only in the game.
#pragma once

#include "compile/marble/course.h"

namespace difbuild::compile::marble {

// Reports, at each entity's line, what would keep the level from being played as it is meant to be.
void check_level(const Level& level, const Course& course);

}  // namespace difbuild::compile::marble
