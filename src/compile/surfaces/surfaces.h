// The polygons that the file stores. They know their brush face, but no material.
#pragma once

#include "compile/bsp/bsp.h"

namespace difbuild::compile {

enum class SurfaceId : std::uint32_t {};

struct Surface {
    enum Flag : std::uint32_t { drawn = 1, outside_lit = 2 };

    SideId side{};
    Slice points;
    std::uint32_t corner_mask = 0;  // The points that are not there only to close a T-junction.
    Slice zones;
    std::uint32_t flags = 0;

    bool is(Flag flag) const { return (flags & flag) != 0; }
};

struct Surfaces {
    Table<PointId, Vec3> points;
    std::vector<PointId> rings;
    std::vector<ZoneId> zones;
    Table<SurfaceId, Surface> items;  // In the order of their sides.

    Table<ZoneId, std::uint8_t> outside_lit;
    std::vector<Portal> portals;
    std::vector<Vec3> leak;
    // An empty leaf's number is its zone, and a solid one's is solid_mark and an index of `solid_leaves`.
    Tree tree;
    std::vector<Slice> solid_leaves;
    std::vector<SurfaceId> leaf_surfaces;

    std::span<const PointId> ring(SurfaceId id) const { return items[id].points.of(rings); }
    Winding corners(SurfaceId id) const;
};

// A point of a surface's ring.
struct Stop {
    PointId id{};
    bool is_corner = true;
};

// Gives the surface this ring, and adds it; as several, if the ring has more points than the file allows.
void add_surface(const Surface& surface, std::vector<Stop>& ring, Surfaces& surfaces);

Surfaces build_surfaces(const Solids& solids, const Bsp& bsp, const Shading& shading);

}  // namespace difbuild::compile
