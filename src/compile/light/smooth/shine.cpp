#include "compile/light/smooth/shine.h"

#include <map>

#include "compile/light/smooth/sampler.h"
#include "compile/light/smooth/spiral.h"

namespace difbuild::compile::baking {
namespace {

// One lamp on the surfaces of one plane.
class Shiner {
public:
    Shiner(const Emitter& emitter, const Scenery& scenery, RayBudget budget)
        : emitter_(emitter), scenery_(scenery), budget_(budget), ball_(spiral(budget.rays, false)) {
        // A lamp beside a wall must not reach through it.
        const Rays rays(scenery, ball_box(emitter));
        for (Vec3& point : ball_) {
            Ray ray{emitter.origin, lamp_radius};
            rays.cast(point, {&ray, 1});
            point = emitter.origin + point * (ray.met != nullptr ? ray.length / 2 : lamp_radius);
        }
    }

    // The share of the lamp's light on each lumel. Empty if that is none at all.
    std::vector<double> shares(const Receiver& receiver, const std::vector<Probe>& probes) {
        const Vec3& up = receiver.plane.normal;
        Box region = receiver.extent();
        region.add(ball_box(emitter_));
        const Rays rays(scenery_, region);
        const auto trace = [&](std::uint32_t ray, const auto& starts) {
            for (const auto& [point, sum] : starts) {
                const double weight = strength(emitter_, point) * facing(point, up, ray);
                sum.traced += weight;
                if (weight > 0 && !rays.in_shadow(point, ball_[ray])) sum.arrived += weight;
            }
        };
        const auto visible = [](const Sum& sum) { return sum.arrived > 0 ? sum.arrived / sum.traced : 0; };
        const std::vector<Sum> sums = sampler_.sample(receiver.grid, probes, budget_, {}, trace, visible);

        std::vector<double> shares;
        for (std::size_t i = 0; i < sums.size(); ++i) {
            if (sums[i].arrived == 0) continue;
            shares.resize(sums.size());
            shares[i] = visible(sums[i]) * unshadowed(probes[i], up);
        }
        dilate(shares, probes, receiver.grid);
        return shares;
    }

private:
    struct Sum {
        double traced = 0;
        double arrived = 0;
    };

    double facing(const Vec3& point, const Vec3& up, std::uint32_t ray) const {
        const Vec3 towards = ball_[ray] - point;
        const double height = dot(towards, up);
        return height > 0 ? height / length(towards) : 0;
    }

    double unshadowed(const Probe& probe, const Vec3& up) const {
        double sum = 0;
        for (std::uint32_t i = 0; i < probe.count; ++i) {
            double cosines = 0;
            for (std::uint32_t ray = i; ray < budget_.rays; ray += probe.count)
                cosines += facing(probe.points[i], up, ray);
            sum += strength(emitter_, probe.points[i]) * cosines;
        }
        return sum / budget_.rays;
    }

    const Emitter& emitter_;
    const Scenery& scenery_;
    RayBudget budget_;
    std::vector<Vec3> ball_;
    Sampler<Sum> sampler_;
};

}  // namespace

std::vector<Lit> shine(const Level& level, const Lamps& lamps, const Scenery& scenery, RayBudget budget,
                       std::span<const SurfaceId> surfaces) {
    std::vector<Lit> results;
    std::map<std::uint32_t, Shiner> shiners;
    std::vector<std::uint32_t> near;
    for (const SurfaceId id : surfaces) {
        const Receiver receiver(level, id);
        Lit lit{receiver.grid, geometry::centre(receiver.ring), buried_points(level, receiver)};
        lit.usable = usable_points(receiver, lit.buried, scenery);
        const std::vector<Probe> probes = probes_of(receiver, id, lit.usable);
        lamps.find(receiver.plane, receiver.extent(), near);
        for (const std::uint32_t lamp : near) {
            Shiner& shiner = shiners.try_emplace(lamp, lamps[lamp].emitter, scenery, budget).first->second;
            const std::vector<double> shares = shiner.shares(receiver, probes);
            if (!shares.empty()) add_light(lamps[lamp], shares, lit.direct);
        }
        results.push_back(std::move(lit));
    }
    return results;
}

}  // namespace difbuild::compile::baking
