// Makes larger convex polygons out of the polygons, or the points, of one plane.
#pragma once

#include <vector>

#include "geometry/winding.h"

namespace difbuild::geometry {

// Joins polygons of one plane that share an edge, wherever the result is convex. They must not overlap.
void merge_convex(std::vector<Winding>& polygons, const Vec3& normal);

// The smallest convex polygon around points of one plane. Empty if they are in a line.
Winding convex_hull(std::vector<Vec3> points, const Vec3& normal);

}  // namespace difbuild::geometry
