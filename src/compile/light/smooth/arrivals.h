// What lamps and suns have in common in the first pass. Rays find how much of a source each lumel sees, and
// that is multiplied by what it would get without shadows, which needs no rays. So the light changes evenly
// even over lumels that have no usable point.
#pragma once

#include "compile/light/smooth/sampler.h"

namespace difbuild::compile::baking {

struct Arrivals {
    double share() const { return arrived > 0 ? arrived / traced : 0; }

    double traced = 0;
    double arrived = 0;
};

// What is left of light that comes at an angle with this cosine.
inline double by_incidence(double cosine, double angle_scale) {
    return cosine > 0 ? 1 - angle_scale + angle_scale * cosine : 0;
}

// The share of the source's light on each lumel, or nothing if that is none at all. `trace` is as for the
// sampler, and `unshadowed(probe)` gives the share if all were in view.
template <class Trace, class Unshadowed>
std::vector<double> shares_of_light(Sampler<Arrivals>& sampler, const Probes& probes, RayBudget budget,
                                    Trace trace, Unshadowed unshadowed) {
    const std::vector<Arrivals> sums =
        sampler.sample(probes, budget, {}, trace, std::mem_fn(&Arrivals::share));
    if (std::ranges::none_of(sums, [](const Arrivals& sum) { return sum.arrived > 0; })) return {};
    std::vector<double> shares(sums.size());
    std::ranges::transform(sums, shares.begin(), &Arrivals::share);
    probes.dilate(shares);
    for (std::size_t i = 0; i < shares.size(); ++i) {
        if (shares[i] > 0) shares[i] *= unshadowed(probes[i]);
    }
    return shares;
}

}  // namespace difbuild::compile::baking
