// A binary space partition. What a leaf's number means is up to the tree's owner.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// A node, or a leaf with a number.
enum class Child : std::uint32_t {};
constexpr std::uint32_t leaf_mark = 0x80000000;
constexpr Child leaf(std::uint32_t number) {
    return Child{leaf_mark | number};
}
constexpr bool is_leaf(Child child) {
    return (index_of(child) & leaf_mark) != 0;
}
constexpr std::uint32_t number_of(Child child) {
    return index_of(child) & ~leaf_mark;
}

struct Node {
    PlaneId plane{};  // Never flipped.
    Child front{};
    Child back{};
};

// Nodes are in depth-first order, so children come after their parent.
struct Tree {
    Table<Child, Node> nodes;
    Child root = leaf(0);
};

// A tree with its planes.
struct Space {
    const Tree& tree;
    const Table<PlaneId, Plane>& planes;

    std::uint32_t leaf_at(const Vec3& point) const {
        Child at = tree.root;
        while (!is_leaf(at)) {
            const Node& node = tree.nodes[at];
            at = planes[node.plane].distance(point) >= 0 ? node.front : node.back;
        }
        return number_of(at);
    }

    // Calls `visit(number, ring)` for the part of the polygon in each leaf below `from`. On a node's plane it
    // goes to the side that `towards` points to.
    template <class Visit>
    void each_part(Child from, Ring ring, const Vec3& towards, double tolerance, const Visit& visit) const {
        while (!is_leaf(from)) {
            const Node& node = tree.nodes[from];
            const Plane& plane = planes[node.plane];
            const geometry::Lies lies = classify(ring, plane, tolerance);
            if (lies == geometry::Lies::across) {
                Winding front, back;
                geometry::split(ring, plane, tolerance, front, back);
                each_part(node.front, front, towards, tolerance, visit);
                return each_part(node.back, back, towards, tolerance, visit);
            }
            const bool in_front =
                lies == geometry::Lies::on ? dot(plane.normal, towards) > 0 : lies == geometry::Lies::front;
            from = in_front ? node.front : node.back;
        }
        visit(number_of(from), ring);
    }
};

// Stands for a leaf that holds no space, and gives way to its sibling.
constexpr std::uint32_t void_leaf = ~leaf_mark;

// With other numbers for its leaves, and without the nodes that then divide nothing.
template <class Renumber>
Tree renumbered(const Tree& tree, const Renumber& renumber) {
    Tree result;
    const auto copy = [&](const auto& self, Child from) -> Child {
        if (is_leaf(from)) return leaf(renumber(number_of(from)));
        const Node& node = tree.nodes[from];
        for (const auto& [gone, stays] :
             {std::pair(node.front, node.back), std::pair(node.back, node.front)}) {
            if (is_leaf(gone) && renumber(number_of(gone)) == void_leaf) return self(self, stays);
        }
        const Child id = result.nodes.add(node);
        const Child front = self(self, node.front);
        const Child back = self(self, node.back);
        result.nodes[id] = {node.plane, front, back};
        if (front != back) return id;
        result.nodes.items.pop_back();
        return front;
    };
    result.root = copy(copy, tree.root);
    return result;
}

}  // namespace difbuild::compile
