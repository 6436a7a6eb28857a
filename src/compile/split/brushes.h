// Brushes, cut off at a part's seams. They give the part its collision hulls.
#pragma once

#include "compile/split/region.h"

namespace difbuild::compile {

struct CutBrushes {
    Solids solids;                   // It has the planes of the whole under the same ids, and no portals.
    Table<SideId, SideId> in_whole;  // A face on a seam has some side of its brush.
    Table<SideId, std::optional<SideId>> in_part;
};

// A brush keeps all its sides, in order. One that lies wholly beyond a seam shrinks to a point. The
// `separators` of the whole map's tree become planes of the part, so that its nodes keep their ids.
CutBrushes cut_brushes(const Solids& whole, const Seams& seams, std::span<const Plane> separators = {});

// Adds a cube that is too small to matter.
void add_speck(Solids& solids, const Vec3& centre);

}  // namespace difbuild::compile
