#include "compile/light/smooth/sunlight.h"

#include "base/data/elementary.h"
#include "geometry/spiral.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

constexpr double beyond_the_world = 4 * geometry::tolerance::world_extent;
// In radians. A sun that is wider than this needs as many rays as the sky.
constexpr double widest_sun = 0.2;

RayBudget budget_for(const Sun& sun, const LightSettings& settings) {
    if (sun.spread == 0) return {4};  // One for each point of a lumel.
    if (sun.spread <= widest_sun) return settings.to_each_lamp;
    return {2 * settings.to_surroundings.rays, settings.to_surroundings.hands};
}

}  // namespace

Box rays_to(const Sun& sun, const Box& extent, const Bend* bend) {
    const Box from = extent.grown(bend != nullptr ? bend->size : 0);
    const Vec3 shift = sun.towards * beyond_the_world;
    Box box = Box{from.min + shift, from.max + shift}.grown(sun.spread * beyond_the_world);
    box.add(from);
    return box;
}

Sunlight::Sunlight(const Sun& sun, const Level& level, const Scenery& scenery, const LightSettings& settings)
    : sun_(sun),
      level_(level),
      scenery_(scenery),
      budget_(budget_for(sun, settings)),
      directions_(spiral(sun.towards, elementary::cos(sun.spread), budget_.rays, false)) {}

bool Sunlight::reaches_sky(const Ray& ray) const {
    if (ray.met == nullptr) return true;
    const std::optional<SurfaceId> surface = scenery_.surface_of(*ray.met);
    return surface && level_.lights.faces[level_.surfaces.items[*surface].side].is_sky;
}

double Sunlight::unshadowed(const Vec3& normal) const {
    double sum = 0;
    for (const Vec3& direction : directions_) sum += by_incidence(dot(direction, normal), sun_.angle_scale);
    return sum;
}

void Sunlight::trace(const Rays& rays, const Receiver& receiver, const Vec3& direction,
                     const std::vector<Sampler<Arrivals>::Start>& starts) {
    const double rise = dot(direction, receiver.plane.normal);
    if (rise <= 0 && (receiver.bend == nullptr || rise < -0.99)) return;
    cast_.resize(starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i) {
        cast_[i] = {starts[i].point, beyond_the_world};
        if (rise > 0) continue;
        // A curve sees a little past its facet's horizon. Such a ray first runs along the facet, until the
        // curve has fallen away.
        Ray along{starts[i].point, receiver.bend->size};
        const Vec3 level = normalized(direction - receiver.plane.normal * rise);
        rays.cast(level, {&along, 1});
        cast_[i].from += level * (along.met != nullptr ? along.length / 2 : along.length);
    }
    rays.cast(direction, cast_);
    for (std::size_t i = 0; i < starts.size(); ++i) {
        const double weight = std::max(0.0, dot(direction, starts[i].normal));
        starts[i].sum.traced += weight;
        if (reaches_sky(cast_[i])) starts[i].sum.arrived += weight;
    }
}

std::vector<double> Sunlight::shares(const Receiver& receiver, const Probes& probes) {
    const double full = unshadowed(sun_.towards), flat = unshadowed(receiver.plane.normal);
    if (flat == 0 && receiver.bend == nullptr) return {};
    const Rays rays(scenery_, rays_to(sun_, receiver.extent(), receiver.bend));
    return shares_of_light(
        sampler_, probes, budget_,
        [&](std::uint32_t ray, const auto& starts) { trace(rays, receiver, directions_[ray], starts); },
        [&](const Probe& probe) {
            return (receiver.bend != nullptr ? unshadowed(probe.normal) : flat) / full;
        });
}

}  // namespace difbuild::compile::baking
