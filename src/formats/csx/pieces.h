// Convex solids that together show a set of polygons just as they are.
#pragma once

#include <optional>
#include <vector>

#include "geometry/winding.h"

namespace difbuild::csx {

// Flat and convex, in map units.
struct Polygon {
    geometry::Winding ring;
    geometry::Plane plane;
    std::uint32_t look = 0;  // Equal for polygons of one texture and mapping.
};

struct Bound {
    geometry::Plane plane;
    geometry::Vec3 middle;              // Of the face on it.
    std::optional<std::uint32_t> look;  // None for a face inside the whole, which is not drawn.
};

using Piece = std::vector<Bound>;

// The solid that the polygons enclose, cut along their planes. Nothing if they enclose none: if they leave a
// gap, pass through each other or are flat.
std::optional<std::vector<Piece>> solid_pieces(const std::vector<Polygon>& polygons);
// A thin plate behind each polygon.
std::vector<Piece> plates(const std::vector<Polygon>& polygons);
// Negative if they face inwards.
double enclosed_volume(const std::vector<Polygon>& polygons);

}  // namespace difbuild::csx
