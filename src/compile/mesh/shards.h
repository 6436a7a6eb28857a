// The slabs that have come down to a node of the tree, and the choice of the plane that divides them.
//
// The tree sees a slab as its front alone, and lets the solid behind that end wherever the node's room does.
// So where a rim parts two neighbours, it is the rim of both, and no plane is needed for their other edges
// either, as long as the surface goes on there.
#pragma once

#include <optional>

#include "compile/mesh/room.h"

namespace difbuild::compile {

// A slab's front, or a part of it.
struct Shard {
    Shard(const Solids& solids, BrushId of, Ring corners);

    void set_ring(Ring corners);
    geometry::Lies lies(const Plane& plane) const;

    Ring ring;
    Vec3 middle;  // These two give the box around the ring.
    Vec3 half_size;
    double area = 0;
    BrushId slab{};
    PlaneId front{};
    PlaneId back{};
    // Whether the room already ends at these planes.
    bool has_front = false;
    bool has_back = false;
};

using Shards = std::vector<Shard>;

// Corners this close to a plane are on it. Meshes are rougher than brushes, and rays cannot tell: this is a
// little under tolerance::ray_on_plane.
constexpr double shard_tolerance = 0.12;

// As in bsp/splitter.h, a plane that passes this flatly through a face keeps rays from naming it.
constexpr double grazing_cosine = 0.9;
// In map units. Under such a plane the solid must go on to this depth, or rays would miss it altogether.
constexpr double least_depth = 0.35;

struct DividerSettings {
    std::size_t effort = 1;  // Multiplies the planes that are tried.
    double usual_area = 1;   // Of a face. Grazing that much is worth a few nodes.
};

// None if one of the slabs fills the room.
std::optional<PlaneId> choose_divider(const Solids& solids, const Shards& shards, const Room& room,
                                      const DividerSettings& settings);

}  // namespace difbuild::compile
