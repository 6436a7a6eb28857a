#include "compile/bsp/forks.h"

namespace difbuild::compile {

Forks Forks::of(const Space& space) {
    Forks forks{{}, space.tree.root};
    forks.items.reserve(space.tree.nodes.size());
    for (const Node& node : space.tree.nodes.items) {
        const Plane& plane = space.plane(node.plane);
        forks.items.push_back({plane, axis_of(plane), {node.front, node.back}});
    }
    return forks;
}

Child Forks::around(const Box& box) const {
    const Vec3 middle = box.centre(), half = box.size() * 0.5;
    Child at = root;
    while (!is_leaf(at)) {
        const Fork& fork = (*this)[at];
        const Vec3& normal = fork.plane.normal;
        const double distance = fork.plane.distance(middle);
        if (std::abs(distance) <= dot({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}, half))
            break;
        at = fork.children[distance < 0 ? 1 : 0];
    }
    return at;
}

}  // namespace difbuild::compile
