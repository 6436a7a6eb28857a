// Divides a level for the ray tracer.
//
// Where a ray grazes an edge, the tracer's answer can change with any surface that it has been given, however
// far away. So each district is traced among its own surroundings, and an edit elsewhere changes not one bit
// of its light.
#pragma once

#include "compile/light/changes.h"

namespace difbuild::compile::baking {

struct District {
    std::vector<SurfaceId> receivers;
    // The drawn surfaces that their rays can meet.
    std::vector<SurfaceId> scenery;
    Hash scenery_key;
};

// Rays go as far as `reach`, or to a point within `lamp_radius` of a lamp.
std::vector<District> districts_of(const Survey& survey, const Lamps& lamps, double reach,
                                   double lamp_radius);

}  // namespace difbuild::compile::baking
