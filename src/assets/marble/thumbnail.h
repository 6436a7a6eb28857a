// The picture that a game's menu shows of a Marble Blast level.
#pragma once

#include <span>

#include "assets/preview/preview.h"
#include "geometry/vec.h"

namespace difbuild::marble {

// Things that are not in the interior, in world units. The games' own shapes are not ours to draw, so each
// kind has a plain stand-in.
struct Landmarks {
    std::vector<geometry::Vec3> starts;
    std::vector<geometry::Vec3> finishes;
    std::vector<geometry::Vec3> gems;
    std::vector<geometry::Vec3> power_ups;
};

// All parts of the interior, from the given bearing or else from the one that shows most of the course. A
// level whose start cannot be seen from outside is shown from its start.
image::Image thumbnail(std::span<const dif::File> parts, const preview::Textures& textures,
                       const Landmarks& landmarks, std::optional<double> azimuth);

}  // namespace difbuild::marble
