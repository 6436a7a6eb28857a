// Levels of detail that are generated from a finer one.
#pragma once

#include "compile/source.h"
#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

// Which side and brush of the finer level each of the generated one's looks like.
struct Likeness {
    struct OfSide {
        SideId side{};
        Vec3 mirror;  // Unless it is zero, the normal of a plane in which the texture's axes are reflected.
    };
    Table<SideId, OfSide> sides;
    Table<BrushId, BrushId> brushes;
};

struct Reduced {
    Solids solids;
    Shading shading;
    Surfaces surfaces;
    Likeness likeness;
};

// With at most `share` of the drawn surfaces, or else the six of a box. It reads no texture and no light, so
// that editing those does not run it again; the two functions below carry them over.
Reduced reduce_level(const Solids& solids, const Shading& shading, const Surfaces& surfaces, double share);

struct ChainLink {
    Reduced level;
    std::uint32_t max_pixels = 0;  // The radius on screen below which it may be drawn.
};

// Ever coarser levels, each for the sizes on screen at which it is off by no more than `error` pixels.
std::vector<ChainLink> reduce_to_chain(const Solids& solids, const Shading& shading, const Surfaces& surfaces,
                                       double error);

Texturing carried_over(Texturing texturing, const Likeness& likeness);
Lights carried_over(Lights lights, const Likeness& likeness);

}  // namespace difbuild::compile
