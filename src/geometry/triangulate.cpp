#include "geometry/triangulate.h"

#include <numeric>

namespace difbuild::geometry {

std::vector<std::array<std::uint32_t, 3>> triangulate(Ring ring) {
    if (ring.size() < 3) return {};
    if (ring.size() == 3) return {{0, 1, 2}};
    const Vec3 normal = area_vector(ring);
    // Corners that were in a line before they were rounded must not make a triangle of their own.
    const double least = 1e-7 * length_squared(normal);
    const auto turn = [&](const Vec3& a, const Vec3& b, const Vec3& c) {
        return dot(cross(a - b, c - b), normal);
    };
    std::vector<std::uint32_t> left(ring.size());
    std::iota(left.begin(), left.end(), 0);
    const auto around = [&](std::size_t i) {
        return std::array{left[(i + left.size() - 1) % left.size()], left[i], left[(i + 1) % left.size()]};
    };
    const auto is_ear = [&](const std::array<std::uint32_t, 3>& ear) {
        const Vec3 &a = ring[ear[0]], &b = ring[ear[1]], &c = ring[ear[2]];
        return turn(a, b, c) > least && std::ranges::none_of(left, [&](std::uint32_t other) {
                   const Vec3& point = ring[other];
                   return turn(c, a, point) >= -least && turn(a, b, point) >= 0 && turn(b, c, point) >= 0 &&
                          point != a && point != b && point != c;
               });
    };

    std::vector<std::array<std::uint32_t, 3>> triangles;
    for (std::size_t i = 1, misses = 0; left.size() > 3 && misses < left.size(); i %= left.size()) {
        if (is_ear(around(i))) {
            triangles.push_back(around(i));
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(i));
            misses = 0;
        } else {
            ++i;
            ++misses;
        }
    }
    for (std::size_t i = 2; i < left.size(); ++i) triangles.push_back({left[0], left[i - 1], left[i]});
    return triangles;
}

}  // namespace difbuild::geometry
