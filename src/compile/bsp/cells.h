// The shapes of a tree's leaves: what fills each, and where it meets the others.
#pragma once

#include <functional>

#include "compile/bsp/forks.h"
#include "compile/bsp/hiders.h"

namespace difbuild::compile {

enum class Filling : std::uint8_t { nothing, detail, structural };

// The convex space of one leaf, cut off at a box around all the brushes.
struct Cell {
    Vec3 middle;      // A point inside it.
    double area = 0;  // Of its boundary. Zero for a leaf that holds no space.
    double volume = 0;
    Filling filling = Filling::nothing;
    bool unbounded = false;  // It reaches that box, so it is outside.
};

// The polygon where two leaves meet. `front` and `back` are their numbers, as seen from the plane between.
struct Facet {
    std::uint32_t front = 0;
    std::uint32_t back = 0;
    double width = 0;  // As geometry::width measures it.
    Vec3 middle;
};

// The part of a facet that a portal covers.
struct Gate {
    Facet facet;
    std::uint32_t portal = 0;  // An index of the list of portals that goes with it.
    Winding ring;
};

// Only those between leaves of which neither is structural.
struct Openings {
    std::vector<Facet> facets;  // Without what the gates cover.
    std::vector<Gate> gates;
};

struct Cells {
    std::vector<Cell> items;  // By leaf number.
    Openings openings;
};

// A polygon of the boundary of a convex space.
struct Wall {
    Plane plane;  // It faces into the space.
    Winding ring;
    bool is_outer = false;  // It is on the box around all the brushes.
};

// The space within a box and behind some planes.
struct Bounds {
    Box box;
    std::vector<Plane> planes;
};

// Calls `visit(fork, section)` with the part of each fork's plane that lies in the space that the fork
// divides.
void each_section(const Forks& forks, Bounds bounds, const std::function<void(const Fork&, Ring)>& visit);

// For forks that divide the space within `bounds`, whose boundary is `walls`. A portal is given as its face.
Cells cells_within(const Solids& solids, const Hiders& brushes, const Forks& forks, const Bounds& bounds,
                   std::span<const Wall> walls, std::span<const SideId> portals);

struct DividedSpace {
    const Forks& forks;
    const Cells& cells;
};

// For two spaces that meet in the polygon `seam`, on `plane`.
Openings openings_between(const Solids& solids, DividedSpace front, DividedSpace back, const Plane& plane,
                          Ring seam, std::span<const SideId> portals);

}  // namespace difbuild::compile
