// The shapes of a tree's leaves: what fills each, and where it meets the others.
#pragma once

#include "compile/bsp/csg.h"
#include "compile/bsp/tree.h"

namespace difbuild::compile {

enum class Filling : std::uint8_t { nothing, detail, structural };

struct Cell {
    Vec3 middle;
    double area = 0;  // Zero for a leaf that holds no space.
    double volume = 0;
    Filling filling = Filling::nothing;
    bool unbounded = false;
};

// Where two leaves meet.
struct Facet {
    std::uint32_t front = 0;
    std::uint32_t back = 0;
    PlaneId plane{};
    double area = 0;
    double width = 0;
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

// `tree` is as `partition` gives it.
Cells cells_of(const Solids& solids, const Pieces& pieces, const Tree& tree);

}  // namespace difbuild::compile
