#include "compile/light/smooth/smooth.h"

#include "base/threads/parallel.h"
#include "compile/light/smooth/districts.h"
#include "compile/light/smooth/gather.h"

namespace difbuild::compile::baking {
namespace {

using Run = std::span<const SurfaceId>;

// Sorts the surfaces, and divides them into runs of one plane and one size of lumel.
std::vector<Run> runs_of(const Level& level, std::vector<SurfaceId>& surfaces) {
    // A longer run would keep one thread busy alone.
    constexpr std::size_t longest = 64;
    const auto kind = [&](SurfaceId id) {
        const Side& side = level.solids.sides[level.surfaces.items[id].side];
        return std::pair(side.plane, level.shading.brushes[side.brush].lumel);
    };
    std::stable_sort(surfaces.begin(), surfaces.end(),
                     [&](SurfaceId a, SurfaceId b) { return kind(a) < kind(b); });
    std::vector<Run> runs;
    for (const SurfaceId& id : surfaces) {
        if (runs.empty() || runs.back().size() == longest || kind(runs.back().front()) != kind(id)) {
            runs.emplace_back(&id, 1);
        } else {
            runs.back() = {runs.back().data(), runs.back().size() + 1};
        }
    }
    return runs;
}

class SmoothBaker {
public:
    SmoothBaker(const Level& level, const Lamps& lamps, const Changes& changes, const LightSettings& settings,
                SmoothMemo& memo)
        : level_(level),
          lamps_(lamps),
          changes_(changes),
          settings_(settings),
          memo_(memo),
          districts_(districts_of(changes.survey, lamps, bounce_reach, lamp_radius)),
          differs_{std::vector<std::uint8_t>(level.surfaces.items.size())} {}

    void light_directly() {
        const auto is_stale = [&](const District& district, SurfaceId id) {
            // Far from an edit too, a new tree may judge a point on a brush's very face otherwise.
            return memo_.bases[id].scenery != district.scenery_key || changes_.has_lamp_for(level_, id) ||
                   (!changes_.same_surfaces() &&
                    buried_points(level_, Receiver(level_, id)) != memo_.lit[id].buried);
        };
        each_run(is_stale, [&](const District& district, const Rays& rays, Run run) {
            std::vector<Lit> results = shine(level_, lamps_, rays, settings_.to_each_lamp, run);
            for (std::size_t i = 0; i < run.size(); ++i) {
                Lit& lit = memo_.lit[run[i]];
                Hash& scenery = memo_.bases[run[i]].scenery;
                differs_[run[i]] = scenery != district.scenery_key || lit.usable != results[i].usable ||
                                   lit.direct != results[i].direct;
                lit = std::move(results[i]);
                scenery = district.scenery_key;
            }
        });
    }

    void light_indirectly(Lightmaps& lightmaps) {
        std::vector<Box> middles;
        for (const SurfaceId id : differs_.ids()) {
            if (differs_[id] != 0) middles.push_back({memo_.lit[id].middle, memo_.lit[id].middle});
        }
        const geometry::BoxTree relit(middles);
        const auto is_stale = [&](const District& /*district*/, SurfaceId id) {
            return differs_[id] != 0 || relit.any(memo_.bases[id].seen, [](std::uint32_t) { return true; });
        };
        each_run(is_stale, [&](const District& /*district*/, const Rays& rays, Run run) {
            std::vector<Gathered> results = gather(level_, memo_.lit, rays, settings_.to_surroundings, run);
            for (std::size_t i = 0; i < run.size(); ++i) {
                lightmaps[run[i]] = std::move(results[i].lightmap);
                memo_.bases[run[i]].seen = results[i].seen;
            }
        });
    }

private:
    // A district's rays are prepared anew in each pass, so that only a few are in memory at once.
    template <class IsStale, class Work>
    void each_run(IsStale is_stale, Work work) {
        parallel_for(districts_.size(), 1, [&](std::size_t number) {
            const District& district = districts_[number];
            std::vector<SurfaceId> stale;
            for (const SurfaceId id : district.receivers) {
                if (is_stale(district, id)) stale.push_back(id);
            }
            if (stale.empty()) return;
            const Rays rays(tracer_, level_.surfaces, district.scenery);
            const std::vector<Run> runs = runs_of(level_, stale);
            parallel_for(runs.size(), 1, [&](std::size_t i) { work(district, rays, runs[i]); });
        });
    }

    const Level& level_;
    const Lamps& lamps_;
    const Changes& changes_;
    const LightSettings& settings_;
    SmoothMemo& memo_;
    const RayTracer tracer_;
    const std::vector<District> districts_;
    // Whether the first pass has left a surface, or its scenery, other than it was.
    Table<SurfaceId, std::uint8_t> differs_;
};

}  // namespace

void bake_smooth(const Level& level, const Lamps& lamps, const Changes& changes,
                 const LightSettings& settings, SmoothMemo& memo, Lightmaps& lightmaps) {
    changes.carry_over(memo.lit);
    changes.carry_over(memo.bases);
    SmoothBaker baker(level, lamps, changes, settings, memo);
    baker.light_directly();
    baker.light_indirectly(lightmaps);
}

}  // namespace difbuild::compile::baking
