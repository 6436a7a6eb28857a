#include "compile/mesh/enclosure.h"

namespace difbuild::compile {

Enclosure::Enclosure(const Solids& solids) : solids_(solids), faces_(face_boxes()) {
    for (const Brush& brush : solids.brushes.items) {
        if (brush.shell == Shell::outer) box_.add(Box::around(solids.ring(SideId{brush.sides.start})));
    }
}

// A box tree leaves out the empty ones.
std::vector<Box> Enclosure::face_boxes() const {
    std::vector<Box> boxes;
    boxes.reserve(solids_.brushes.size());
    for (const Brush& brush : solids_.brushes.items) {
        const bool is_closed = brush.shell == Shell::outer || brush.shell == Shell::inner;
        boxes.push_back(is_closed ? Box::around(solids_.ring(SideId{brush.sides.start})) : Box{});
    }
    return boxes;
}

// The faces by which a ray leaves, less those by which it enters.
int Enclosure::depth_along(int axis, const Vec3& point) const {
    Box ray{point, point};
    ray.max[axis] = Box::far;
    int depth = 0;
    faces_.each(ray, [&](std::uint32_t brush) {
        const SideId side{solids_.brushes.items[brush].sides.start};
        const double slope = solids_.plane(side).normal[axis];
        if (solids_.plane(side).distance(point) * slope >= 0) return;
        const Ring ring = solids_.ring(side);
        const Vec3* from = &ring.back();
        for (const Vec3& to : ring) {
            if (cross(*from - point, to - point)[axis] * slope > 0) return;
            from = &to;
        }
        depth += slope > 0 ? 1 : -1;
    });
    return depth;
}

// One ray could slip through where a sliver was left out.
bool Enclosure::holds(const Vec3& point) const {
    return box_.contains(point) && depth_along(2, point) > 0 && depth_along(0, point) > 0;
}

}  // namespace difbuild::compile
