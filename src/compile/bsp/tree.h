// A binary space partition. What a leaf's number means is up to the tree's owner.
#pragma once

#include "compile/solids.h"

namespace difbuild::compile {

// Either the index of a node, or a leaf: leaf_mark and the leaf's number.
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
    PlaneId plane{};  // Never the flipped one of its pair, since engines' rays ignore the flip.
    Child front{};
    Child back{};
};

// Nodes are in depth-first order, so children come after their parent.
struct Tree {
    Table<Child, Node> nodes;
    Child root = leaf(0);
    // The planes of nodes that no brush has; see splitter.h. They continue the brushes' table of planes, in
    // pairs of a plane and its opposite.
    std::vector<Plane> separators;
};

// A tree together with the brushes' planes, which it needs to answer questions about space.
struct Space {
    const Tree& tree;
    const Table<PlaneId, Plane>& planes;

    const Plane& plane(PlaneId id) const {
        return index_of(id) < planes.size() ? planes[id] : tree.separators[index_of(id) - planes.size()];
    }

    // The number of the leaf that holds the point.
    std::uint32_t leaf_at(const Vec3& point) const { return leaf_at(point, tree.root); }
    // The same for one that is known to be in the space of `at`.
    std::uint32_t leaf_at(const Vec3& point, Child at) const {
        while (!is_leaf(at)) {
            const Node& node = tree.nodes[at];
            at = plane(node.plane).distance(point) >= 0 ? node.front : node.back;
        }
        return number_of(at);
    }
};

// The number to give a leaf that holds no space. `renumbered` puts its sibling in the place of their node.
constexpr std::uint32_t void_leaf = ~leaf_mark;

// A copy of the tree in which each leaf has the number `renumber(old number)`. A node whose two leaves then
// have the same number divides nothing, and becomes one leaf.
template <class Renumber>
Tree renumbered(const Tree& tree, const Renumber& renumber) {
    Tree result{.separators = tree.separators};
    result.nodes.items.reserve(tree.nodes.size());
    // Both leaves of a node can be void, and then the whole node is.
    std::vector<std::uint8_t> void_nodes(tree.nodes.size());
    const auto is_void = [&](Child child) -> bool {
        return is_leaf(child) ? renumber(number_of(child)) == void_leaf : void_nodes[index_of(child)] != 0;
    };
    for (std::uint32_t i = tree.nodes.size(); i-- > 0;)
        void_nodes[i] = is_void(tree.nodes.items[i].front) && is_void(tree.nodes.items[i].back);
    const auto copy = [&](const auto& self, Child from) -> Child {
        if (is_leaf(from)) return leaf(renumber(number_of(from)));
        const Node& node = tree.nodes[from];
        if (is_void(node.front)) return self(self, node.back);
        if (is_void(node.back)) return self(self, node.front);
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
