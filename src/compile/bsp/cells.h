// The shapes of a tree's leaves: what fills each, and where it meets the others.
#pragma once

#include "compile/bsp/csg.h"
#include "compile/bsp/tree.h"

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

// The polygon where two leaves meet. `front` and `back` are their numbers, as seen from `plane`.
struct Facet {
    std::uint32_t front = 0;
    std::uint32_t back = 0;
    PlaneId plane{};
    double area = 0;
    double width = 0;  // As geometry::width measures it.
    Vec3 middle;
};

// The part of a facet that a portal covers.
struct Gate {
    Facet facet;
    SideId portal{};
    Winding ring;
};

struct Cells {
    std::vector<Cell> cells;    // By leaf number.
    std::vector<Facet> facets;  // Without what the gates cover.
    std::vector<Gate> gates;
};

// The tree's leaves must be numbered one by one from 0, as `partition` numbers them.
Cells cells_of(const Solids& solids, const Pieces& pieces, const Tree& tree);

}  // namespace difbuild::compile
