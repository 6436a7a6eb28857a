#include "compile/light/smooth/lamplight.h"

#include "compile/light/lamps.h"
#include "geometry/spiral.h"

namespace difbuild::compile::baking {
namespace {

// A curve sees a little past its facet's horizon. A ray that way runs along the facet, and then drops to the
// lamp, so that the curve's own facets do not stop it and any wall does.
bool is_hidden(const Rays& rays, const Plane& plane, const Vec3& point, const Vec3& light) {
    const double height = plane.distance(light);
    if (height > 0) return rays.in_shadow(point, light);
    const Vec3 turn = light + plane.normal * (probe_lift - height);
    return rays.in_shadow(point, turn) || rays.in_shadow(turn, light);
}

}  // namespace

Box rays_between(const Box& extent, const Emitter& emitter, bool is_bent) {
    Box box = extent;
    box.add(ball_box(emitter));
    return is_bent ? box.grown(length(box.size())) : box;
}

Lamplight::Lamplight(const Emitter& emitter, const Scenery& scenery, RayBudget budget)
    : emitter_(emitter),
      scenery_(scenery),
      budget_(budget),
      ball_(geometry::spiral({0, 0, 1}, -1, budget.rays, false)) {
    // A lamp beside a wall must not reach through it.
    const Rays rays(scenery, ball_box(emitter));
    const double radius = ball_radius(emitter);
    for (Vec3& point : ball_) {
        Ray ray{emitter.origin, radius};
        rays.cast(point, {&ray, 1});
        point = emitter.origin + point * (ray.met != nullptr ? ray.length / 2 : radius);
    }
}

double Lamplight::facing(const Vec3& point, const Vec3& normal, std::uint32_t ray) const {
    const Vec3 towards = ball_[ray] - point;
    const double height = dot(towards, normal);
    return height > 0 ? height / length(towards) : 0;
}

double Lamplight::unshadowed(const Probe& probe) const {
    const Steering& steering = emitter_.steering;
    double sum = 0;
    for (std::uint32_t i = 0; i < probe.points.size(); ++i) {
        const Vec3& point = probe.points[i];
        const double here = strength(emitter_, point);
        if (here == 0) continue;
        double cosines = 0;
        for (std::uint32_t ray = i; ray < budget_.rays; ray += probe.points.size())
            cosines +=
                by_incidence(facing(point, probe.normal, ray), steering.is_least ? 0 : steering.angle_scale);
        sum += here * cosines;
    }
    return steering.gain * sum / budget_.rays;
}

std::vector<double> Lamplight::shares(const Receiver& receiver, const Probes& probes) {
    const Rays rays(scenery_, rays_between(receiver.extent(), emitter_, receiver.bend != nullptr));
    const auto trace = [&](std::uint32_t ray, const auto& starts) {
        for (const auto& [point, normal, sum] : starts) {
            const double weight = strength(emitter_, point) * facing(point, normal, ray);
            sum.traced += weight;
            if (weight > 0 && !is_hidden(rays, receiver.plane, point, ball_[ray])) sum.arrived += weight;
        }
    };
    return shares_of_light(sampler_, probes, budget_, trace, std::bind_front(&Lamplight::unshadowed, this));
}

}  // namespace difbuild::compile::baking
