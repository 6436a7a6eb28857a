#include "compile/light/smooth/gather.h"

#include "compile/light/smooth/sampler.h"
#include "compile/light/smooth/spiral.h"

namespace difbuild::compile::baking {
namespace {

constexpr double occlusion_reach = 48;  // In map units.
constexpr double deepest_occlusion = 0.75;
constexpr double albedo = 0.5;
constexpr Tolerance tolerance{1, 8};  // Of 255.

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
          directions_(spiral(budget.rays, true)) {
        const Vec3 right = geometry::perpendicular(up), ahead = cross(up, right);
        for (Vec3& way : directions_) way = right * way.x + ahead * way.y + up * way.z;
    }

    Gathered gather(const Receiver& receiver, SurfaceId id) {
        Direct light = lit_[id].direct;
        const double ambient =
            receiver.outside ? 0 : std::max(brightest(lights_.ambient), brightest(lights_.alarm_ambient));
        if (ambient == 0 && lights_.fixed.empty()) return {finish(lights_, receiver, light, {})};

        const std::vector<Probe> probes = probes_of(receiver, id, lit_[id].usable);
        const Rays rays(scenery_, receiver.extent().grown(reach()));
        const std::vector<Sum> sums = sampler_.sample(
            receiver.grid, probes, budget_, tolerance,
            [&](std::uint32_t ray, const auto& starts) { trace(rays, directions_[ray], starts); },
            [&](const Sum& sum) {
                return (albedo * std::max(brightest(sum.normal), brightest(sum.alarm)) -
                        ambient * sum.occlusion) /
                       sum.rays;
            });

        Box seen;
        std::vector<double> openness(sums.size());
        std::vector<Colour> normal(sums.size()), alarm(lights_.has_alarm ? sums.size() : 0);
        for (std::size_t i = 0; i < sums.size(); ++i) {
            if (probes[i].empty()) continue;
            seen.add(sums[i].seen);
            openness[i] = 1 - sums[i].occlusion / sums[i].rays;
            normal[i] = sums[i].normal * (albedo / sums[i].rays);
            if (lights_.has_alarm) alarm[i] = sums[i].alarm * (albedo / sums[i].rays);
        }
        dilate(openness, probes, receiver.grid);
        for (const auto& [total, bounced] :
             {std::pair(&light.normal, &normal), std::pair(&light.alarm, &alarm)}) {
            dilate(*bounced, probes, receiver.grid);
            total->resize(bounced->size());
            for (std::size_t i = 0; i < total->size(); ++i) (*total)[i] += (*bounced)[i];
        }
        return {finish(lights_, receiver, light, openness), seen};
    }

private:
    struct Sum {
        double rays = 0;
        double occlusion = 0;
        Colour normal;
        Colour alarm;
        Box seen;
    };

    double reach() const { return lights_.fixed.empty() ? occlusion_reach : bounce_reach; }

    void trace(const Rays& rays, const Vec3& direction, const std::vector<Sampler<Sum>::Start>& starts) {
        cast_.resize(starts.size());
        for (std::size_t i = 0; i < starts.size(); ++i) cast_[i] = {starts[i].point, reach()};
        rays.cast(direction, cast_);
        for (std::size_t i = 0; i < starts.size(); ++i) add(rays, direction, cast_[i], starts[i].sum);
    }

    void add(const Rays& rays, const Vec3& direction, const Ray& ray, Sum& sum) const {
        ++sum.rays;
        if (ray.met == nullptr) return;
        sum.occlusion += deepest_occlusion * std::max(0.0, 1 - ray.length * (1 / occlusion_reach));
        if (dot(ray.met->plane.normal, direction) > 0) return;
        const Lit& source = lit_[rays.surface_of(*ray.met)];
        sum.seen.add(source.middle);
        if (source.direct.normal.empty() && source.direct.alarm.empty()) return;
        const std::size_t lumel = lumel_at(source.grid, ray.from + direction * ray.length);
        if (!source.direct.normal.empty()) sum.normal += source.direct.normal[lumel];
        if (!source.direct.alarm.empty()) sum.alarm += source.direct.alarm[lumel];
    }

    const Lights& lights_;
    const Table<SurfaceId, Lit>& lit_;
    const Scenery& scenery_;
    RayBudget budget_;
    std::vector<Vec3> directions_;
    Sampler<Sum> sampler_;
    std::vector<Ray> cast_;
};

}  // namespace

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
