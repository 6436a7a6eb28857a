// The first pass of smooth lighting: the light that comes straight from the lamps, the sun and the sky.
#pragma once

#include <memory>

#include "compile/light/lamps.h"
#include "compile/light/settings.h"
#include "compile/light/smooth/probes.h"

namespace difbuild::compile::baking {

// What the first pass finds for a surface.
struct Lit {
    // Whether the second pass would make the same of both.
    bool is_like(const Lit& other) const;

    LumelGrid grid;
    FloatPoint middle{};
    bool bounces = false;
    PointSets points;
    std::unique_ptr<const Direct> direct;  // Null if it would be empty.
};

// For surfaces of one plane and one size of lumel, which are all flat or all of one bend.
std::vector<Lit> shine(const Level& level, const Lamps& lamps, const Scenery& scenery,
                       const LightSettings& settings, std::span<const SurfaceId> surfaces);

}  // namespace difbuild::compile::baking
