// A tree in the form that is quick to walk, and that means the same in any version of the map: each node
// holds its plane, where a Tree's holds an id.
#pragma once

#include <array>

#include "compile/bsp/tree.h"

namespace difbuild::compile {

// In place of the axis that an unflipped plane faces along, if there is none.
constexpr std::uint32_t slanted = 3;
inline std::uint32_t axis_of(const Plane& plane) {
    return !plane.is_axial()     ? slanted
           : plane.normal.x == 1 ? 0
           : plane.normal.y == 1 ? 1
           : plane.normal.z == 1 ? 2
                                 : slanted;
}

struct Fork {
    Plane plane;
    std::uint32_t axis = slanted;
    std::array<Child, 2> children{};  // The one in front, and the one behind.
};

// Where something is whose distances from a plane run from `low` to `high`.
inline geometry::Lies lies_between(double low, double high, double tolerance) {
    return static_cast<geometry::Lies>(int{high > tolerance} | int{low < -tolerance} << 1);
}

struct Forks {
    std::vector<Fork> items;  // In depth-first order.
    Child root = leaf(0);

    static Forks of(const Space& space);

    const Fork& operator[](Child id) const { return items[index_of(id)]; }

    // The lowest node or leaf whose space holds all of the box.
    Child around(const Box& box) const;

    // Where the polygon lies, seen from a fork. For a plane along the axes its box tells as much as its
    // corners.
    class Probe {
    public:
        explicit Probe(Ring ring) : ring_(ring) {
            const Box box = Box::around(ring);
            low_ = {box.min.x, box.min.y, box.min.z};
            high_ = {box.max.x, box.max.y, box.max.z};
        }
        geometry::Lies lies(const Fork& fork, double tolerance) const {
            if (fork.axis == slanted) return classify(ring_, fork.plane, tolerance);
            return lies_between(low_[fork.axis] + fork.plane.d, high_[fork.axis] + fork.plane.d, tolerance);
        }

    private:
        Ring ring_;
        std::array<double, 3> low_;
        std::array<double, 3> high_;
    };

    // Cuts the polygon by the nodes from `from` down, and calls `visit(leaf number, ring)` for each part. A
    // part that lies on a node's plane goes to the side that `towards` points to.
    template <class Visit>
    void each_part(Child from, Ring ring, const Vec3& towards, double tolerance, const Visit& visit) const {
        using geometry::Lies;
        if (is_leaf(from)) return visit(number_of(from), ring);
        const Probe probe(ring);
        do {
            const Fork& fork = (*this)[from];
            const Lies lies = probe.lies(fork, tolerance);
            if (lies == Lies::across) {
                Winding front, back;
                geometry::split(ring, fork.plane, tolerance, front, back);
                each_part(fork.children[0], front, towards, tolerance, visit);
                return each_part(fork.children[1], back, towards, tolerance, visit);
            }
            const int faces_back = dot(fork.plane.normal, towards) <= 0;
            from = fork.children[int{lies == Lies::back} | (int{lies == Lies::on} & faces_back)];
        } while (!is_leaf(from));
        visit(number_of(from), ring);
    }
};

}  // namespace difbuild::compile
