#include "compile/reduce/facet.h"

#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {

namespace tolerance = geometry::tolerance;

Box bounds_of(std::span<const Facet> facets) {
    Box box;
    for (const Facet& facet : facets) box.add(Box::around(facet.ring));
    return box;
}

std::vector<Vec3> hull_on(const Plane& plane, std::span<const Vec3> points, double slack) {
    const Vec3 u = perpendicular(plane.normal);
    const Vec3 v = cross(plane.normal, u);
    std::vector<std::pair<double, double>> flat;
    flat.reserve(points.size());
    for (const Vec3& point : points) flat.emplace_back(dot(point, u), dot(point, v));
    std::ranges::sort(flat);

    // Andrew's monotone chain, clockwise: the upper half, then the lower.
    std::vector<Vec3> ring;
    const auto stands_out = [&](const Vec3& before, const Vec3& corner, const Vec3& after, double least) {
        return dot(cross(before - corner, after - corner), plane.normal) > least * length(after - before);
    };
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = ring.size();
        for (const auto& [x, y] : flat) {
            const Vec3 point = u * x + v * y - plane.normal * plane.d;
            while (ring.size() >= start + 2 && !stands_out(ring[ring.size() - 2], ring.back(), point, 0))
                ring.pop_back();
            ring.push_back(point);
        }
        ring.pop_back();
        std::ranges::reverse(flat);
    }
    for (std::size_t i = 0; i < ring.size() && ring.size() >= 3;) {
        const std::size_t count = ring.size();
        if (stands_out(ring[(i + count - 1) % count], ring[i], ring[(i + 1) % count], slack)) {
            ++i;
        } else {
            ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(i));
        }
    }
    if (ring.size() < 3) ring.clear();
    return ring;
}

bool overlap_in_plane(const Facet& a, const Facet& b) {
    if (dot(a.plane.normal, b.plane.normal) < 0.99) return false;
    if (classify(b.ring, a.plane, tolerance::crack) != geometry::Lies::on) return false;
    const auto has_parting_edge = [](const Facet& one, const Facet& other) {
        for (std::size_t i = 0; i < one.ring.size(); ++i) {
            const Plane edge = geometry::edge_plane(one.ring, i, one.plane.normal);
            const auto outside = [&](const Vec3& point) {
                return edge.distance(point) > -tolerance::point_weld;
            };
            if (std::ranges::all_of(other.ring, outside)) return true;
        }
        return false;
    };
    return !has_parting_edge(a, b) && !has_parting_edge(b, a);
}

}  // namespace difbuild::compile::reduce
