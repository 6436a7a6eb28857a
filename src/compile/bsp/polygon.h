// What the tree is built from, and how planes are tested against many of those at once.
#pragma once

#include <array>
#include <bit>

#include "base/vectors/instruction_set.h"
#include "compile/bsp/csg.h"

namespace difbuild::compile {

// A piece, or the part of it that has come down to a node.
struct Polygon {
    Polygon() {}  // Leaves an array of them to be filled in parallel.
    Polygon(Ring corners, const Piece& whole, PlaneId on)
        : ring(corners), piece(&whole), plane(unflipped(on)) {
        const Box box = Box::around(ring);
        const Vec3 centre = box.centre(), half = box.size() * 0.5;
        middle = {centre.x, centre.y, centre.z};
        half_size = {half.x, half.y, half.z};
        std::uint64_t hash = 0;
        for (const double value : middle) hash = mix(hash, std::bit_cast<std::uint64_t>(value));
        rank = static_cast<std::uint32_t>(mix(0, hash) >> 32);
    }

    std::array<double, 3> middle;  // These two give the box around the ring.
    std::array<double, 3> half_size;
    Ring ring;
    const Piece* piece;
    PlaneId plane;
    std::uint32_t rank;  // As good as random, and the same for as long as the polygon stays where it is.
};

using Polygons = std::span<const Polygon* const>;

// How many polygons reach in front of a plane, behind it, and both ways. The last count for the others too.
struct Reach {
    double front = 0;
    double back = 0;
    double across = 0;
};

// Sets one Reach for each plane. Corners within `tolerance` of a plane count for neither side.
void count_sides(std::span<const Plane> planes, Polygons polygons, double tolerance, Reach* reaches,
                 InstructionSet set);

}  // namespace difbuild::compile
