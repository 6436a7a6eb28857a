// The first pass of smooth lighting: the light that comes straight from the lamps. Each is a small ball, so
// shadows are soft, and the angle of incidence counts.
#pragma once

#include "compile/light/lamps.h"
#include "compile/light/settings.h"
#include "compile/light/smooth/probes.h"

namespace difbuild::compile::baking {

constexpr double lamp_radius = 8;
inline Box ball_box(const Emitter& emitter) {
    return Box{emitter.origin, emitter.origin}.grown(lamp_radius);
}

// What the first pass finds for a surface.
struct Lit {
    LumelGrid grid;
    Vec3 middle;
    PointSets buried;
    PointSets usable;
    Direct direct;
};

// For surfaces of one plane and one size of lumel.
std::vector<Lit> shine(const Level& level, const Lamps& lamps, const Scenery& scenery, RayBudget budget,
                       std::span<const SurfaceId> surfaces);

}  // namespace difbuild::compile::baking
