#include "compile/light/smooth/gather.h"

#include "compile/light/smooth/sampler.h"
#include "geometry/spiral.h"

namespace difbuild::compile::baking {
namespace {

constexpr double occlusion_reach = 48;  // In map units.
constexpr double deepest_occlusion = 0.75;
constexpr double usual_albedo = 0.5;
constexpr Tolerance tolerance{1, 6};  // Of 255.

double brightest(const Colour& colour) {
    return std::max({colour.x, colour.y, colour.z});
}

class Gatherer {
public:
    Gatherer(const Lights& lights, const Table<SurfaceId, Lit>& lit, const Scenery& scenery, RayBudget budget,
             const Vec3& up)
        : lights_(lights),
          lit_(lit),
          scenery_(scenery),
          budget_(budget),
          up_(up),
          directions_(spiral(up, 0, budget.rays, true)),
          albedo_(has_bounce(lights) ? usual_albedo * lights.world.bounce : 0) {}

    Gathered gather(const Receiver& receiver, SurfaceId id) {
        Direct light = lit_[id].direct ? *lit_[id].direct : Direct{};
        const bool is_occluded = !receiver.outside && !lights_.world.ambient_dirt;
        const double ambient =
            is_occluded ? std::max(brightest(lights_.ambient), brightest(lights_.alarm_ambient)) : 0;
        if (ambient == 0 && albedo_ == 0) return {finish(lights_, receiver, light)};

        const Probes probes(receiver, id, lit_[id].points);
        const Rays rays(scenery_, receiver.extent().grown(reach()));
        const std::vector<Sum> sums = sampler_.sample(
            probes, budget_, tolerance,
            [&](std::uint32_t ray, const auto& starts) {
                trace(rays, directions_[ray], starts, receiver.bend != nullptr);
            },
            [&](const Sum& sum) {
                return (albedo_ * std::max(brightest(sum.normal), brightest(sum.alarm)) -
                        ambient * sum.occlusion) /
                       sum.rays;
            });

        FloatBox seen;
        std::vector<double> openness(sums.size());
        std::vector<Colour> normal(sums.size()), alarm(lights_.has_alarm ? sums.size() : 0);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            if (probes[i].empty()) continue;
            seen.add(sums[i].seen);
            openness[i] = 1 - sums[i].occlusion / sums[i].rays;
            normal[i] = sums[i].normal * (albedo_ / sums[i].rays);
            if (lights_.has_alarm) alarm[i] = sums[i].alarm * (albedo_ / sums[i].rays);
        }
        if (ambient > 0 && receiver.treatment.takes_dirt) {
            probes.dilate(openness);
            light.openness = std::move(openness);
        }
        for (const auto& [total, bounced] :
             {std::pair(&light.normal, &normal), std::pair(&light.alarm, &alarm)}) {
            if (bounced->empty()) continue;
            probes.dilate(*bounced);
            total->resize(bounced->size());
            for (std::size_t i = 0; i < total->size(); ++i) (*total)[i] += (*bounced)[i];
        }
        return {finish(lights_, receiver, light), seen};
    }

private:
    struct Sum {
        double rays = 0;
        double occlusion = 0;
        Colour normal;
        Colour alarm;
        FloatBox seen;
    };

    double reach() const { return albedo_ == 0 ? occlusion_reach : bounce_reach; }

    // The directions suit the plane. On a curve, those count for more that its normal leans towards.
    void trace(const Rays& rays, const Vec3& direction, const std::vector<Sampler<Sum>::Start>& starts,
               bool is_bent) {
        cast_.resize(starts.size());
        for (std::size_t i = 0; i < starts.size(); ++i) cast_[i] = {starts[i].point, reach()};
        rays.cast(direction, cast_);
        for (std::size_t i = 0; i < starts.size(); ++i) {
            const double weight =
                is_bent ? std::clamp(dot(direction, starts[i].normal) / dot(direction, up_), 0.05, 3.0) : 1;
            add(direction, cast_[i], weight, starts[i].sum);
        }
    }

    void add(const Vec3& direction, const Ray& ray, double weight, Sum& sum) const {
        sum.rays += weight;
        if (ray.met == nullptr) return;
        sum.occlusion += weight * deepest_occlusion * std::max(0.0, 1 - ray.length * (1 / occlusion_reach));
        const std::optional<SurfaceId> surface = scenery_.surface_of(*ray.met);
        if (!surface || dot(ray.met->plane.normal, direction) > 0) return;
        const Lit& source = lit_[*surface];
        sum.seen.add({source.middle, source.middle});
        if (!source.direct || !source.bounces) return;
        const std::size_t lumel = lumel_at(source.grid, ray.from + direction * ray.length);
        if (!source.direct->normal.empty()) sum.normal += source.direct->normal[lumel] * weight;
        if (!source.direct->alarm.empty()) sum.alarm += source.direct->alarm[lumel] * weight;
    }

    const Lights& lights_;
    const Table<SurfaceId, Lit>& lit_;
    const Scenery& scenery_;
    RayBudget budget_;
    Vec3 up_;
    std::vector<Vec3> directions_;
    double albedo_;  // 0 if nothing bounces.
    Sampler<Sum> sampler_;
    std::vector<Ray> cast_;
};

}  // namespace

bool has_bounce(const Lights& lights) {
    return lights.world.bounce > 0 && !(lights.fixed.empty() && lights.world.suns.empty());
}

std::vector<Gathered> gather(const Level& level, const Table<SurfaceId, Lit>& lit, const Scenery& scenery,
                             RayBudget budget, std::span<const SurfaceId> surfaces) {
    const Vec3& up = level.solids.plane(level.surfaces.items[surfaces.front()].side).normal;
    Gatherer gatherer(level.lights, lit, scenery, budget, up);
    std::vector<Gathered> results;
    results.reserve(surfaces.size());
    for (const SurfaceId id : surfaces) results.push_back(gatherer.gather(Receiver(level, id), id));
    return results;
}

}  // namespace difbuild::compile::baking
