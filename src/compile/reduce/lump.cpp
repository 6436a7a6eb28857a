#include "compile/reduce/lump.h"

#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {

namespace tolerance = geometry::tolerance;

Plane support(const Vec3& normal, std::span<const Vec3> points) {
    double most = -Box::far;
    for (const Vec3& point : points) most = std::max(most, dot(normal, point));
    return {normal, -most};
}

Lump Lump::of(std::vector<Facet> facets) {
    Lump lump{std::move(facets)};
    for (const Facet& facet : lump.facets) {
        for (const Vec3& point : facet.ring) {
            const auto is_near = [&](const Vec3& other) {
                return length_squared(other - point) < tolerance::on_plane * tolerance::on_plane;
            };
            if (std::ranges::none_of(lump.corners, is_near)) lump.corners.push_back(point);
        }
    }
    lump.box = Box::around(lump.corners);
    return lump;
}

std::optional<Lump> Lump::behind(std::span<const Facet> facets) {
    std::vector<Plane> planes;
    planes.reserve(facets.size());
    for (const Facet& facet : facets) planes.push_back(facet.plane);
    const geometry::Polyhedron solid = geometry::polyhedron_from(planes);
    if (solid.fault != geometry::Polyhedron::Fault::none) return std::nullopt;
    std::vector<Facet> kept;
    kept.reserve(facets.size());
    for (std::size_t i = 0; i < facets.size(); ++i) {
        const geometry::Ring ring = solid.face(i);
        if (ring.empty()) continue;
        if (support(-planes[i].normal, solid.corners).d + planes[i].d > -tolerance::crack)
            return std::nullopt;
        kept.push_back({{ring.begin(), ring.end()}, planes[i], facets[i].face});
    }
    return of(std::move(kept));
}

bool Lump::contains(const Vec3& point, double slack) const {
    return box.grown(slack).contains(point) && std::ranges::all_of(facets, [&](const Facet& facet) {
               return facet.plane.distance(point) <= slack;
           });
}

bool Lump::contains(const Lump& other) const {
    return std::ranges::all_of(other.corners,
                               [&](const Vec3& corner) { return contains(corner, tolerance::crack); });
}

bool Lump::touches(const Lump& other, double slack) const {
    if (!box.grown(slack).overlaps(other.box)) return false;
    const auto parts = [&](const Lump& one, const Lump& beyond) {
        return std::ranges::any_of(one.facets, [&](const Facet& facet) {
            return support(-facet.plane.normal, beyond.corners).d + facet.plane.d > slack;
        });
    };
    if (parts(*this, other) || parts(other, *this)) return false;
    if (contains(other.corners[0], slack)) return true;
    return std::ranges::any_of(facets, [&](const Facet& facet) {
        geometry::Winding inside(facet.ring);
        return std::ranges::all_of(other.facets, [&](const Facet& bound) {
            return inside.clip(Plane{bound.plane.normal, bound.plane.d - slack}, tolerance::rounding);
        });
    });
}

double Lump::volume() const {
    double sum = 0;
    for (const Facet& facet : facets) sum -= geometry::area(facet.ring) * facet.plane.distance(corners[0]);
    return sum / 3;
}

}  // namespace difbuild::compile::reduce
