// Entities back from the records that belong to the file as a whole.
#pragma once

#include "assets/decompile/faces.h"

namespace difbuild::decompile {

// "96 -32 8.5".
std::string position_text(const Vec3& point);

// Adds vehicle hulls, game entities, AI nodes, force fields, triggers, and doors with their paths.
void add_records(const dif::File& file, BrushMaker& maker, Effort& effort, map::Map& map,
                 Diagnostics& diagnostics);

}  // namespace difbuild::decompile
