// A level of detail that is generated from a finer one.
#pragma once

#include "compile/source.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

// Which side and brush of the finer level each of the generated one's looks like.
struct Likeness {
    Table<SideId, SideId> sides;
    Table<BrushId, BrushId> brushes;
};

struct Reduced {
    Solids solids;
    Shading shading;
    Surfaces surfaces;
    Likeness likeness;
};

// With at most `share` of the drawn surfaces, and at least one. It reads no texture and no light, so that
// editing those does not run it again; the two functions below carry them over.
Reduced reduce_level(const Solids& solids, const Shading& shading, const Surfaces& surfaces, double share);

Texturing carried_over(Texturing texturing, const Likeness& likeness);
Lights carried_over(Lights lights, const Likeness& likeness);

}  // namespace difbuild::compile
