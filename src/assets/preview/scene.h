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
    bool is_portal = false;
};

// What is added to the lightmaps of the surfaces that outside light reaches.
struct Daylight {
    Vec3 to_sun;
    Colour sun;
    Colour sky;
};
// Pictures use this one. In a game it comes from the mission.
Daylight fair_afternoon();

// The polygons refer to the file. Throws Error if it has no such level.
std::vector<Polygon> polygons_of(const dif::File& file, const Settings& settings);
// Those of one level or moving part. Only `show` and `alarm` count.
std::vector<Polygon> polygons_of(const dif::Interior& interior, const Settings& settings);
// For a scene of several files, or with polygons added.
image::Image render(const std::vector<Polygon>& polygons, const Textures& textures, const Settings& settings);

}  // namespace difbuild::preview
