// What one part has of a compiled level, as a level that can be linked by itself.
#pragma once

#include "compile/link/mirrors.h"
#include "compile/split/fragments.h"

namespace difbuild::compile {

// What all parts of a level are made from.
struct Whole {
    Whole(const CompiledLevel& compiled, Target target);

    const CompiledLevel& level;
    Box box;
    Table<SurfaceId, Lightmap> lightmaps;
    std::vector<Mirror> mirrors;
};

// It has its mirrors, but no doors, other entities or diagnostics.
CompiledLevel cut_part(const Whole& whole, const Seams& seams, const std::vector<Fragment>& fragments);

}  // namespace difbuild::compile
