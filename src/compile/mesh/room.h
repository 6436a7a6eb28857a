// The convex space that a node of a tree divides.
#pragma once

#include <utility>

#include "compile/solids.h"

namespace difbuild::compile {

class Room {
public:
    Room() = default;
    explicit Room(const Box& box);

    bool empty() const { return corners_.empty(); }
    // Those of all its walls, so each several times.
    Ring corners() const { return corners_; }
    // How far it reaches in front of the plane.
    double reach(const Plane& plane) const;
    // A point well inside it, on none of its lines of symmetry.
    Vec3 some_point() const;
    // The parts in front of the plane and behind it. One of them may be empty.
    std::pair<Room, Room> split(const Plane& plane) const;

private:
    struct Wall {
        Plane plane;
        Slice corners;
    };
    void add(const Plane& plane, Ring ring);

    std::vector<Wall> walls_;
    std::vector<Vec3> corners_;
};

}  // namespace difbuild::compile
