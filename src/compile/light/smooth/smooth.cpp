#include "compile/light/smooth/smooth.h"

#include "base/threads/batches.h"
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
          differs_{std::vector<std::uint8_t>(level.surfaces.items.size())} {}

    void light_directly() {
        each_run(std::bind_front(&SmoothBaker::may_be_lit_otherwise, this), [&](Run run) {
            std::vector<Lit> results = shine(level_, lamps_, *memo_.scenery, settings_.to_each_lamp, run);
            for (std::size_t i = 0; i < run.size(); ++i) {
                Lit& lit = memo_.lit[run[i]];
                differs_[run[i]] = lit.usable != results[i].usable || lit.direct != results[i].direct;
                lit = std::move(results[i]);
            }
        });
    }

    void light_indirectly(Lightmaps& lightmaps) {
        std::vector<Box> middles;
        for (const SurfaceId id : differs_.ids()) {
            if (differs_[id] != 0) middles.push_back({memo_.lit[id].middle, memo_.lit[id].middle});
        }
        const geometry::BoxTree relit(middles);
        const auto is_stale = [&](SurfaceId id) {
            return differs_[id] != 0 || relit.any(memo_.seen[id], [](std::uint32_t) { return true; }) ||
                   changes_.has_surface_in(changes_.survey.extents[id].grown(bounce_reach + ray_margin));
        };
        each_run(is_stale, [&](Run run) {
            std::vector<Gathered> results =
                gather(level_, memo_.lit, *memo_.scenery, settings_.to_surroundings, run);
            for (std::size_t i = 0; i < run.size(); ++i) {
                lightmaps[run[i]] = std::move(results[i].lightmap);
                memo_.seen[run[i]] = results[i].seen;
            }
        });
    }

private:
    bool may_be_lit_otherwise(SurfaceId id) const {
        const Lit& lit = memo_.lit[id];
        if (lit.usable.empty() || changes_.has_lamp_for(level_, id)) return true;
        if (changes_.same_surfaces()) return false;
        Box crossed = changes_.survey.extents[id].grown(least_headroom(lit.grid));
        lamps_.each_near(changes_.survey.extents[id],
                         [&](const Emitter& emitter) { crossed.add(ball_box(emitter)); });
        // Far from an edit too, a new BSP may judge a point on a brush's very face otherwise.
        return changes_.has_surface_in(crossed.grown(ray_margin)) ||
               buried_points(level_, Receiver(level_, id)) != lit.buried;
    }

    template <class IsStale, class Work>
    void each_run(IsStale is_stale, Work work) const {
        // Surfaces that follow each other are mostly close, so their rays find what they meet in the cache.
        constexpr std::size_t surfaces_per_batch = 512;
        const auto stale_among = [&](std::uint32_t first, std::uint32_t end) {
            std::vector<SurfaceId> stale;
            for (const SurfaceId id : IdRange<SurfaceId>{first, end - first}) {
                if (level_.surfaces.items[id].is(Surface::drawn) && is_stale(id)) stale.push_back(id);
            }
            return stale;
        };
        auto batches = in_batches(level_.surfaces.items.size(), surfaces_per_batch, stale_among);
        std::vector<Run> runs;
        for (std::vector<SurfaceId>& stale : batches) append_slice(runs, runs_of(level_, stale));
        parallel_for(runs.size(), 1, [&](std::size_t i) { work(runs[i]); });
    }

    const Level& level_;
    const Lamps& lamps_;
    const Changes& changes_;
    const LightSettings& settings_;
    SmoothMemo& memo_;
    // Whether the first pass has left a surface other than it was.
    Table<SurfaceId, std::uint8_t> differs_;
};

}  // namespace

void bake_smooth(const Level& level, const Lamps& lamps, const Changes& changes,
                 const LightSettings& settings, SmoothMemo& memo, Lightmaps& lightmaps) {
    changes.carry_over(memo.lit);
    changes.carry_over(memo.seen);
    if (!changes.same_surfaces()) memo.scenery.emplace(level, changes.survey, settings.instructions);
    SmoothBaker baker(level, lamps, changes, settings, memo);
    baker.light_directly();
    baker.light_indirectly(lightmaps);
}

}  // namespace difbuild::compile::baking
