#include "compile/light/smooth/smooth.h"

#include "base/threads/batches.h"
#include "compile/light/smooth/dirt.h"
#include "compile/light/smooth/gather.h"
#include "compile/light/smooth/lamplight.h"
#include "compile/light/smooth/sunlight.h"

namespace difbuild::compile::baking {
namespace {

using Run = std::span<const SurfaceId>;

// Sorts the surfaces, and divides them into runs of one plane and one size of lumel, which share their
// probes. A curved surface is a run by itself, since the normals beyond its outline are its own.
std::vector<Run> runs_of(const Level& level, std::vector<SurfaceId>& surfaces) {
    // A longer run would keep one thread busy alone.
    constexpr std::size_t longest = 64;
    const auto kind = [&](SurfaceId id) {
        const Side& side = level.solids.sides[level.surfaces.items[id].side];
        return std::tuple(side.plane, level.shading.brushes[side.brush].lumel,
                          level.bends->of(id) != nullptr ? index_of(id) + 1 : 0);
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
            std::vector<Lit> results = shine(level_, lamps_, *memo_.scenery, settings_, run);
            for (std::size_t i = 0; i < run.size(); ++i) {
                Lit& lit = memo_.lit[run[i]];
                differs_[run[i]] = !lit.is_like(results[i]);
                lit = std::move(results[i]);
            }
        });
    }

    void light_indirectly(Lightmaps& lightmaps) {
        // A surface that has no lightmap is stale in any case.
        const bool is_first =
            std::ranges::all_of(lightmaps.items, [](const Lightmap& map) { return map.normal.empty(); });
        std::vector<Box> middles;
        for (const SurfaceId id : is_first ? IdRange<SurfaceId>{} : differs_.ids()) {
            if (differs_[id] != 0)
                middles.push_back(FloatBox{memo_.lit[id].middle, memo_.lit[id].middle}.exact());
        }
        const geometry::BoxTree relit(middles);
        const auto is_stale = [&](SurfaceId id) {
            return differs_[id] != 0 ||
                   relit.any(memo_.seen[id].exact(), [](std::uint32_t) { return true; }) ||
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
        if (lit.points.empty() || changes_.has_lamp_for(level_, id)) return true;
        if (changes_.same_surfaces()) return false;
        const WorldSteering& world = level_.lights.world;
        const Box& extent = changes_.survey.extents[id];
        const Bend* bend = level_.bends->of(id);
        Box crossed = extent.grown(gap_height(lit.grid.lumel));
        bool takes_dirt = is_dirty(world);
        lamps_.each_near(extent, [&](const Emitter& emitter) {
            crossed.add(rays_between(extent, emitter, bend != nullptr));
            takes_dirt = takes_dirt || emitter.steering.dirt.scale > 0;
        });
        if (takes_dirt) crossed.add(extent.grown(world.dirt_depth));
        for (const Sun& sun : world.suns) crossed.add(rays_to(sun, extent, bend));
        // Far from an edit too, a new BSP may judge a point on a brush's very face otherwise.
        const auto buried = [](const LumelPoints& points) -> unsigned { return points.buried; };
        return changes_.has_surface_in(crossed.grown(ray_margin)) ||
               !std::ranges::equal(buried_points(level_, Receiver(level_, id)), lit.points, {}, buried,
                                   buried);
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
    if (!changes.same_surfaces()) memo.seams = Seams(level, *memo.scenery, memo.lit);
}

}  // namespace difbuild::compile::baking
