#include "compile/light/smooth/shine.h"

#include <map>

#include "compile/light/smooth/dirt.h"
#include "compile/light/smooth/lamplight.h"
#include "compile/light/smooth/sunlight.h"

namespace difbuild::compile::baking {
namespace {

class Shiner {
public:
    Shiner(const Level& level, const Lamps& lamps, const Scenery& scenery, const LightSettings& settings)
        : level_(level), world_(level.lights.world), lamps_(lamps), scenery_(scenery), settings_(settings) {
        suns_.reserve(world_.suns.size());
        for (const Sun& sun : world_.suns) suns_.emplace_back(sun, level, scenery, settings);
    }

    Lit shine(SurfaceId id) {
        const Receiver receiver(level_, id);
        Lit lit{receiver.grid, rounded(geometry::centre(receiver.ring)), receiver.treatment.bounces,
                buried_points(level_, receiver)};
        find_usable_points(receiver, scenery_, lit.points);
        lamps_.find(receiver.plane, receiver.extent(), near_, receiver.bend != nullptr);
        const Colour& least = receiver.treatment.least;
        if (near_.empty() && suns_.empty() && !world_.ambient_dirt && world_.least + least == Colour{})
            return lit;

        Job job{receiver, {receiver, id, lit.points}};
        add_lamps(job);
        add_suns(job);
        for (const Colour& colour : {world_.least, least}) {
            if (colour != Colour{}) raise_to(colour, dirt_alone(job, world_.least_dirt), job.direct);
        }
        if (world_.ambient_dirt && !receiver.outside)
            job.direct.openness = dirt_alone(job, *world_.ambient_dirt);
        if (job.direct != Direct{}) lit.direct = std::make_unique<Direct>(std::move(job.direct));
        return lit;
    }

private:
    // The surface in hand.
    struct Job {
        const Receiver& receiver;
        Probes probes;
        Direct direct;
        std::vector<double> occlusion;  // Empty until it is needed.
    };

    void darken(Job& job, const Dirt& dirt, std::vector<double>& shares) {
        if (dirt.scale == 0 || shares.empty() || !job.receiver.treatment.takes_dirt) return;
        if (!occlusion_)
            occlusion_.emplace(world_, scenery_, settings_.to_surroundings, job.receiver.plane.normal);
        if (job.occlusion.empty()) job.occlusion = occlusion_->of(job.receiver, job.probes);
        for (std::size_t i = 0; i < shares.size(); ++i) shares[i] *= left_by(dirt, job.occlusion[i]);
    }

    std::vector<double> dirt_alone(Job& job, const Dirt& dirt) {
        std::vector<double> shares(job.probes.size(), 1);
        darken(job, dirt, shares);
        return shares;
    }

    void add_lamps(Job& job) {
        for (const std::uint32_t number : near_) {
            const Lamp& lamp = lamps_[number];
            Lamplight& light =
                lamplights_.try_emplace(number, lamp.emitter, scenery_, settings_.to_each_lamp).first->second;
            std::vector<double> shares = light.shares(job.receiver, job.probes);
            darken(job, lamp.emitter.steering.dirt, shares);
            if (!shares.empty()) add_light(lamp, shares, job.direct);
        }
    }

    void add_suns(Job& job) {
        for (std::size_t i = 0; i < suns_.size(); ++i) {
            std::vector<double> shares = suns_[i].shares(job.receiver, job.probes);
            darken(job, world_.suns[i].dirt, shares);
            const Lamp sun{.colour = world_.suns[i].colour, .normal = true, .alarm = level_.lights.has_alarm};
            if (!shares.empty()) add_light(sun, shares, job.direct);
        }
    }

    const Level& level_;
    const WorldSteering& world_;
    const Lamps& lamps_;
    const Scenery& scenery_;
    const LightSettings& settings_;
    std::map<std::uint32_t, Lamplight> lamplights_;
    std::vector<Sunlight> suns_;
    std::optional<Occlusion> occlusion_;
    std::vector<std::uint32_t> near_;
};

}  // namespace

bool Lit::is_like(const Lit& other) const {
    return points == other.points &&
           (direct && other.direct ? *direct == *other.direct : direct == other.direct);
}

std::vector<Lit> shine(const Level& level, const Lamps& lamps, const Scenery& scenery,
                       const LightSettings& settings, std::span<const SurfaceId> surfaces) {
    Shiner shiner(level, lamps, scenery, settings);
    std::vector<Lit> results;
    results.reserve(surfaces.size());
    for (const SurfaceId id : surfaces) results.push_back(shiner.shine(id));
    return results;
}

}  // namespace difbuild::compile::baking
