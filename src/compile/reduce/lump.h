// A generated level is made of convex solids, called *lumps*, which may run into each other. So it is closed
// however few there are.
#pragma once

#include <optional>

#include "compile/reduce/facet.h"

namespace difbuild::compile::reduce {

struct Lump {
    // The space behind the facets' planes; their rings are not read. Nothing if that is open or too thin.
    static std::optional<Lump> behind(std::span<const Facet> facets);
    // Of facets that are known to enclose a convex solid.
    static Lump of(std::vector<Facet> facets);

    bool contains(const Vec3& point, double slack = 0) const;
    bool contains(const Lump& other) const;
    // Whether the gap between the two is no wider than about `slack`.
    bool touches(const Lump& other, double slack) const;
    double volume() const;

    std::vector<Facet> facets;
    std::vector<Vec3> corners;
    Box box;
};

// The plane with this normal that has all the points on or behind it.
Plane support(const Vec3& normal, std::span<const Vec3> points);

}  // namespace difbuild::compile::reduce
