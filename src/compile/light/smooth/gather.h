// The second pass of smooth lighting: ambient occlusion, and one bounce of the first pass's light.
#pragma once

#include "compile/light/smooth/shine.h"

namespace difbuild::compile::baking {

// In map units.
constexpr double bounce_reach = 512;

struct Gathered {
    Lightmap lightmap;
    FloatBox seen;  // Holds the middle of each surface whose light it has asked for.
};

// Whether there is any light that bounces.
bool has_bounce(const Lights& lights);

// For the same surfaces as `shine`.
std::vector<Gathered> gather(const Level& level, const Table<SurfaceId, Lit>& lit, const Scenery& scenery,
                             RayBudget budget, std::span<const SurfaceId> surfaces);

}  // namespace difbuild::compile::baking
