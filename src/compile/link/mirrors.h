#pragma once

#include "compile/link/link.h"

namespace difbuild::compile {

struct Mirror {
    ZoneId zone{};
    double alpha = 0;
    std::vector<SurfaceId> surfaces;
};

// The surfaces that each of the level's mirror entities touches. Warns of one that touches none. There are
// none for an engine that would leave a hole in a mirror's place.
std::vector<Mirror> find_mirrors(const CompiledLevel& level, Target target);

}  // namespace difbuild::compile
