#include "compile/light/shaft.h"

#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;
using geometry::tolerance::rounding;

// With more, tracing rays is faster.
constexpr std::size_t most_shadows = 32;

// Through the light and an edge that runs clockwise seen from it. Grown a little, so that no light passes
// between neighbours.
Plane side_of(const Vec3& light, const Vec3& from, const Vec3& to) {
    const Vec3 normal = cross(from - light, from - to);
    const double size = std::abs(normal.x) + std::abs(normal.y) + std::abs(normal.z);
    return {normal, -dot(normal, light) - rounding * size};
}

}  // namespace

Casters::Casters(const Solids& solids, const Surfaces& surfaces) : tree_(collect(solids, surfaces)) {}

std::vector<Box> Casters::collect(const Solids& solids, const Surfaces& surfaces) {
    std::vector<Box> boxes;
    boxes.reserve(surfaces.items.size());
    casters_.reserve(surfaces.items.size());
    corners_.reserve(surfaces.rings.size());
    for (const SurfaceId id : surfaces.items.ids()) {
        if (!surfaces.items[id].is(Surface::drawn)) continue;
        const Winding ring = surfaces.corners(id);
        casters_.push_back({solids.plane(surfaces.items[id].side), append_slice(corners_, ring)});
        boxes.push_back(Box::around(ring));
    }
    return boxes;
}

void Shaft::aim(const std::array<Vec3, 4>& base, const Vec3& light) {
    light_ = light;
    state_ = State::listed;
    sides_.clear();
    shadows_.clear();
    Box box = Box::around(base);
    box.add(light);
    casters_.tree_.any(box.grown(on_plane), [&](std::uint32_t i) {
        add_shadow(casters_.casters_[i], base);
        if (shadows_.size() > most_shadows) state_ = State::crowded;
        return state_ != State::listed;
    });
}

void Shaft::add_shadow(const Casters::Caster& caster, const std::array<Vec3, 4>& base) {
    if (caster.plane.distance(light_) <= on_plane) return;
    const auto first = static_cast<std::uint32_t>(sides_.size());
    const auto keeps_some = [&](const Plane& side) {
        int outside = 0;
        for (const Vec3& corner : base) outside += side.distance(corner) > 0 ? 1 : 0;
        if (outside % 4 != 0) sides_.push_back(side);
        return outside < 4;
    };
    // A point on the surface itself is not in its shadow.
    bool falls_on_base = keeps_some({caster.plane.normal, caster.plane.d + on_plane});
    const Ring ring = caster.corners.of(casters_.corners_);
    for (std::size_t to = 0, from = ring.size() - 1; to < ring.size() && falls_on_base; from = to++)
        falls_on_base = keeps_some(side_of(light_, ring[from], ring[to]));

    if (!falls_on_base) return sides_.resize(first);
    if (sides_.size() == first) state_ = State::dark;
    shadows_.push_back({first, static_cast<std::uint32_t>(sides_.size()) - first});
}

}  // namespace difbuild::compile
