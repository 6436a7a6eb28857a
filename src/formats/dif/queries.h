// Questions about an interior whose indices are in range, as those of `read` are.
#pragma once

#include <optional>
#include <string_view>

#include "formats/dif/dif.h"

namespace difbuild::dif {

// With the flip bit applied.
Plane plane_of(const Interior& interior, PlaneRef plane);

inline float distance(const Plane& plane, const Vec& point) {
    return plane[0] * point[0] + plane[1] * point[1] + plane[2] * point[2] + plane[3];
}

// Where the point at `position` of a ring of `count` points is stored in strip order.
constexpr std::uint32_t strip_position(std::uint32_t position, std::uint32_t count) {
    if (position == 0) return 0;
    return 2 * position <= count ? 2 * position - 1 : 2 * (count - position);
}

// Clockwise from the front. The first has the points that close T-junctions too; the second takes a run that
// is stored in ring order, as those of null surfaces and portals are.
std::vector<Vec> ring_of(const Interior& interior, const Surface& surface);
std::vector<Vec> ring_of(const Interior& interior, Run winding);

// The faces of a hull, from its emit strings. Faces whose indices are out of range are left out.
std::vector<std::vector<Vec>> faces_of(const HullSet& set, const Hull& hull, const std::vector<Vec>& points);

// Maps a point to (s, t), where 0 to 1 spans the whole sheet. Nothing if the surface has no usable lightmap.
std::optional<Texgen> lightmap_texgen(const Interior& interior, const Surface& surface);

// The leaf that holds the point, as a node's child value.
std::uint32_t leaf_at(const Interior& interior, const Vec& point);
bool is_solid(const Interior& interior, const Vec& point);

// For each surface, whether an engine ever draws it: a zone or a mirror lists it.
std::vector<bool> drawn_surfaces(const Interior& interior);

// The name that an engine looks for: a material without its folders. Empty for NULL, ORIGIN, TRIGGER and
// FORCEFIELD, which need no image.
std::string_view image_name(std::string_view material);
// The whole of a material, as a path that stays below any folder: with / only, and without ".." or a drive.
std::string image_path(std::string_view material);
// Those of all levels and moving parts, in order of first use, once each whatever their case.
std::vector<std::string> image_names(const File& file);

}  // namespace difbuild::dif
