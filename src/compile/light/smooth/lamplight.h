// One lamp on the surfaces of one plane. It is a small ball, so shadows are soft.
#pragma once

#include "compile/light/smooth/arrivals.h"

namespace difbuild::compile::baking {

// In map units.
inline double ball_radius(const Emitter& emitter) {
    return emitter.steering.deviance > 0 ? emitter.steering.deviance : 8;
}
inline Box ball_box(const Emitter& emitter) {
    return Box{emitter.origin, emitter.origin}.grown(ball_radius(emitter));
}
// Holds all of the rays between the lamp and a surface with this extent.
Box rays_between(const Box& extent, const Emitter& emitter, bool is_bent);

class Lamplight {
public:
    Lamplight(const Emitter& emitter, const Scenery& scenery, RayBudget budget);

    // As `shares_of_light`.
    std::vector<double> shares(const Receiver& receiver, const Probes& probes);

private:
    double facing(const Vec3& point, const Vec3& normal, std::uint32_t ray) const;
    double unshadowed(const Probe& probe) const;

    const Emitter& emitter_;
    const Scenery& scenery_;
    RayBudget budget_;
    std::vector<Vec3> ball_;
    Sampler<Arrivals> sampler_;
};

}  // namespace difbuild::compile::baking
