// How far each lumel is in a corner, for the lights that a map's `_dirt` keys darken there.
#pragma once

#include "compile/light/smooth/sampler.h"

namespace difbuild::compile::baking {

// Whether any light but a lamp's takes it.
bool is_dirty(const WorldSteering& world);
// The share of a light that is left at this occlusion, which is from 0 to 1.
double left_by(const Dirt& dirt, double occlusion);

// For the surfaces of one plane.
class Occlusion {
public:
    Occlusion(const WorldSteering& world, const Scenery& scenery, RayBudget budget, const Vec3& up);

    std::vector<double> of(const Receiver& receiver, const Probes& probes);

private:
    struct Sum {
        double mean() const { return nearness / rays; }

        double rays = 0;
        double nearness = 0;
    };

    const Scenery& scenery_;
    RayBudget budget_;
    double depth_;
    std::vector<Vec3> directions_;
    Sampler<Sum> sampler_;
};

}  // namespace difbuild::compile::baking
