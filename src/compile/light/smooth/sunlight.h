// One sun, or the sky, on the surfaces of one plane. Its light arrives where a ray meets nothing, or the sky.
#pragma once

#include "compile/light/settings.h"
#include "compile/light/smooth/arrivals.h"

namespace difbuild::compile::baking {

// Holds all of the rays from a surface to the sun.
Box rays_to(const Sun& sun, const Box& extent, const Bend* bend);

class Sunlight {
public:
    Sunlight(const Sun& sun, const Level& level, const Scenery& scenery, const LightSettings& settings);

    // As `shares_of_light`.
    std::vector<double> shares(const Receiver& receiver, const Probes& probes);

private:
    bool reaches_sky(const Ray& ray) const;
    double unshadowed(const Vec3& normal) const;
    void trace(const Rays& rays, const Receiver& receiver, const Vec3& direction,
               const std::vector<Sampler<Arrivals>::Start>& starts);

    const Sun& sun_;
    const Level& level_;
    const Scenery& scenery_;
    RayBudget budget_;
    std::vector<Vec3> directions_;
    Sampler<Arrivals> sampler_;
    std::vector<Ray> cast_;
};

}  // namespace difbuild::compile::baking
