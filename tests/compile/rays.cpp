#include "rays.h"

#include "base/data/random.h"
#include "formats/dif/queries.h"

namespace difbuild::test {
namespace {

using geometry::Plane;

// All three are in map units. The engines' own are 0.005, 0.002 and 0.02 world units.
constexpr double on_plane = 0.16;
constexpr double edge_margin = 0.064;
constexpr double ray_reach = 0.64;

struct Hit {
    Vec3 point;
    std::uint32_t leaf = 0;
    std::optional<dif::PlaneRef> plane;  // Of the last node that the ray crossed.
};

Plane plane_in(const dif::Interior& level, dif::PlaneRef reference) {
    const dif::Plane stored = dif::plane_of(level, reference);
    return {{stored[0], stored[1], stored[2]}, stored[3] * 32.0};
}

std::optional<Hit> cast(const dif::Interior& level, std::uint32_t child, std::optional<dif::PlaneRef> crossed,
                        const Vec3& start, const Vec3& end) {
    if ((child & dif::leaf_bit) != 0) {
        if ((child & dif::solid_bit) == 0) return std::nullopt;
        return Hit{start, child & (dif::solid_bit - 1), crossed};
    }
    const dif::Node& node = level.nodes[child];
    const Plane plane = plane_in(level, node.plane);
    const double from = plane.distance(start), to = plane.distance(end);
    const bool in_front = std::max(from, to) >= on_plane, behind = std::min(from, to) <= -on_plane;
    if (in_front && behind) {
        const Vec3 middle = start + (end - start) * (from / (from - to));
        if (const auto hit = cast(level, from > 0 ? node.front : node.back, crossed, start, middle))
            return hit;
        return cast(level, from > 0 ? node.back : node.front, node.plane, middle, end);
    }
    if (in_front || behind) return cast(level, in_front ? node.front : node.back, crossed, start, end);
    // A ray that runs along the plane tries both sides, but enters no leaf from here.
    for (const std::uint32_t side : {node.back, node.front}) {
        if ((side & dif::leaf_bit) != 0) continue;
        if (const auto hit = cast(level, side, crossed, start, end)) return hit;
    }
    return std::nullopt;
}

bool names_a_face(const Compiled& compiled, const Hit& hit) {
    const dif::Interior& level = compiled.level();
    const dif::Run listed = level.solid_leaves[hit.leaf];
    for (std::uint32_t i = listed.start; i < listed.start + listed.count; ++i) {
        if ((level.leaf_surfaces[i] & dif::null_surface_bit) != 0) continue;
        const dif::Surface& surface = level.surfaces[level.leaf_surfaces[i]];
        if (static_cast<dif::PlaneRef>(surface.plane & ~dif::plane_flip) != hit.plane) continue;
        const Plane plane = plane_in(level, surface.plane);
        const Vec3 nearest = geometry::nearest_point(compiled.ring_of(surface), plane, hit.point);
        if (length(nearest - hit.point) <= edge_margin) return true;
    }
    return false;
}

Vec3 random_point(geometry::Ring ring, Random& random) {
    double left = random.between(0, geometry::area(ring));
    std::size_t i = 1;
    for (; i + 2 < ring.size(); ++i) {
        left -= geometry::area(std::array{ring[0], ring[i], ring[i + 1]});
        if (left < 0) break;
    }
    const Vec3 on_edge = ring[i] + (ring[i + 1] - ring[i]) * random.between(0, 1);
    return ring[0] + (on_edge - ring[0]) * std::sqrt(random.between(0, 1));
}

}  // namespace

std::optional<Vec3> first_hit(const Compiled& compiled, const Vec3& start, const Vec3& end) {
    const std::optional<Hit> hit = cast(compiled.level(), 0, std::nullopt, start, end);
    return hit ? std::optional(hit->point) : std::nullopt;
}

double share_without_a_face(const Compiled& compiled, int samples) {
    const dif::Interior& level = compiled.level();
    const std::vector<bool> drawn = dif::drawn_surfaces(level);
    const double total = compiled.drawn_area();
    Random random(1);
    double exposed = 0, unnamed = 0;
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        if (!drawn[i]) continue;
        const std::vector<Vec3> ring = compiled.ring_of(level.surfaces[i]);
        const Vec3 reach = plane_in(level, level.surfaces[i].plane).normal * ray_reach;
        const double area = geometry::area(ring);
        const int count = static_cast<int>(std::ceil(samples * area / total));
        for (int k = 0; k < count; ++k) {
            const Vec3 point = random_point(ring, random);
            if (compiled.is_solid(point + reach) || !compiled.is_solid(point - reach / 2)) continue;
            const auto hit = cast(level, 0, std::nullopt, point + reach, point - reach);
            exposed += area / count;
            if (!hit || !names_a_face(compiled, *hit)) unnamed += area / count;
        }
    }
    REQUIRE(exposed > total / 4);
    return unnamed / exposed;
}

}  // namespace difbuild::test
