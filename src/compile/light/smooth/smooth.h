// Lighting with the angle of incidence, soft shadows, ambient occlusion and one bounce.
//
// The rays of a lumel depend only on its plane and its cell of the world's grid, and nothing is random, so
// two faces of one plane agree where they meet.
#pragma once

#include "compile/light/changes.h"
#include "compile/light/smooth/seams.h"

namespace difbuild::compile::baking {

// What is known of each surface besides its lightmap.
struct SmoothMemo {
    Table<SurfaceId, Lit> lit;
    Table<SurfaceId, FloatBox> seen;  // See Gathered.
    std::optional<Scenery> scenery;
    Seams seams;
};

// Makes the lightmaps that are missing or that the changes can have reached. Their seams are still open.
void bake_smooth(const Level& level, const Lamps& lamps, const Changes& changes,
                 const LightSettings& settings, SmoothMemo& memo, Lightmaps& lightmaps);

}  // namespace difbuild::compile::baking
