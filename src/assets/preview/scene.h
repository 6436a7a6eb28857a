// What there is to draw, taken out of the file's tables.
#pragma once

#include "assets/preview/preview.h"
#include "geometry/winding.h"

namespace difbuild::preview {

using geometry::Plane;
using geometry::Vec3;
using geometry::Winding;

using Colour = Vec3;  // Red, green and blue, from 0 to 1.

// A linear map from the world to an image, which spans 0 to 1.
struct Mapping {
    Plane u;
    Plane v;
};

struct Polygon {
    Winding ring;  // Convex.
    Plane plane;
    Colour tint{1, 1, 1};
    std::string_view material;  // Its image's name; empty for a polygon that is a plain colour.
    Mapping texture;
    const dif::Sheet* sheet = nullptr;  // Without one, it is lit evenly.
    Mapping lightmap;
    bool outdoors = false;
};

// The polygons refer to the file. Throws Error if it has no such level.
std::vector<Polygon> polygons_of(const dif::File& file, const Settings& settings);
// For a scene of several files, or with polygons added.
image::Image render(const std::vector<Polygon>& polygons, const Textures& textures, const Settings& settings);

}  // namespace difbuild::preview
