// Tells what the closed surfaces of meshes enclose.
#pragma once

#include "compile/solids.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

// May be asked from several threads at once.
class Enclosure {
public:
    explicit Enclosure(const Solids& solids);

    // Around all that is enclosed; empty if nothing is.
    const Box& box() const { return box_; }
    // Whether more outer shells than inner ones are around the point.
    bool holds(const Vec3& point) const;

private:
    std::vector<Box> face_boxes() const;
    int depth_along(int axis, const Vec3& point) const;

    const Solids& solids_;
    Box box_;
    geometry::BoxTree faces_;
};

}  // namespace difbuild::compile
