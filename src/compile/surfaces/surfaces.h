// Turns the exposed pieces of faces into the polygons that the file stores: it cuts them into patches
// (patches.h), welds their corners, closes T-junctions (junctions.h), and lists each in the solid leaves
// behind it. A surface knows its brush's face but no material, so that a new texture does not redo this work.
#pragma once

#include "compile/bsp/bsp.h"

namespace difbuild::compile {

enum class SurfaceId : std::uint32_t {};

struct Surface {
    // One that is not `drawn` is a null surface, which only collides. `outside_lit` ones get the mission's
    // sun.
    enum Flag : std::uint32_t { drawn = 1, outside_lit = 2 };

    SideId side{};
    Slice points;  // Of Surfaces::rings.
    // Bit i is set if point i of the ring is a corner. The other points lie along edges to close T-junctions,
    // and collision leaves them out.
    std::uint32_t corner_mask = 0;
    Slice zones;  // Of Surfaces::zones: those from which it can be seen.
    std::uint32_t flags = 0;

    bool is(Flag flag) const { return (flags & flag) != 0; }
};

struct Surfaces {
    Table<PointId, Vec3> points;
    std::vector<PointId> rings;
    std::vector<ZoneId> zones;
    Table<SurfaceId, Surface> items;  // In the order of their sides.

    Table<ZoneId, std::uint8_t> outside_lit;  // Whether outside light reaches each zone.
    std::vector<Portal> portals;
    std::vector<Vec3> leak;  // See Bsp::leak.
    // An empty leaf's number is its zone, and a solid one's is solid_mark and an index of `solid_leaves`.
    Tree tree;
    std::vector<Slice> solid_leaves;  // Each is a run of `leaf_surfaces`: those that a ray may name there.
    std::vector<SurfaceId> leaf_surfaces;

    std::span<const PointId> ring(SurfaceId id) const { return items[id].points.of(rings); }
    // The ring without the points that only close T-junctions.
    Winding corners(SurfaceId id) const;
};

// A point of a surface's ring.
struct Stop {
    PointId id{};
    bool is_corner = true;
};

// Gives the surface this ring, and adds it; as several, if the ring has more points than the file allows.
void add_surface(const Surface& surface, std::vector<Stop>& ring, Surfaces& surfaces);

// For `cut_at_screens`, see screens.h.
Surfaces build_surfaces(const Solids& solids, const Bsp& bsp, const Shading& shading,
                        bool cut_at_screens = false);

}  // namespace difbuild::compile
