#include "compile/light/smooth/dirt.h"

#include <numbers>

#include "base/data/elementary.h"
#include "geometry/spiral.h"

namespace difbuild::compile::baking {

bool is_dirty(const WorldSteering& world) {
    return world.ambient_dirt || world.least_dirt.scale > 0 ||
           std::ranges::any_of(world.suns, [](const Sun& sun) { return sun.dirt.scale > 0; });
}

double left_by(const Dirt& dirt, double occlusion) {
    const double raised = dirt.gain == 1 ? occlusion : elementary::pow(occlusion, dirt.gain);
    return std::max(0.0, 1 - dirt.scale * raised);
}

Occlusion::Occlusion(const WorldSteering& world, const Scenery& scenery, RayBudget budget, const Vec3& up)
    : scenery_(scenery),
      budget_(budget),
      depth_(world.dirt_depth),
      directions_(
          spiral(up, elementary::cos(world.dirt_angle * (std::numbers::pi / 180)), budget.rays, true)) {}

std::vector<double> Occlusion::of(const Receiver& receiver, const Probes& probes) {
    const Rays rays(scenery_, receiver.extent().grown(depth_));
    std::vector<Ray> cast;
    const auto trace = [&](std::uint32_t ray, const auto& starts) {
        cast.resize(starts.size());
        for (std::size_t i = 0; i < starts.size(); ++i) cast[i] = {starts[i].point, depth_};
        rays.cast(directions_[ray], cast);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            ++starts[i].sum.rays;
            starts[i].sum.nearness += 1 - cast[i].length / depth_;
        }
    };
    const std::vector<Sum> sums = sampler_.sample(probes, budget_, {}, trace, std::mem_fn(&Sum::mean));
    std::vector<double> occlusion(sums.size());
    for (std::size_t i = 0; i < sums.size(); ++i) occlusion[i] = probes[i].empty() ? 0 : sums[i].mean();
    probes.dilate(occlusion);
    return occlusion;
}

}  // namespace difbuild::compile::baking
