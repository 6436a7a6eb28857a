#include "compile/light/sheets.h"

#include <utility>

#include "base/threads/parallel.h"
#include "compile/light/canvas.h"
#include "compile/light/in_sheets.h"
#include "compile/light/packing.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

using baking::Canvas;

// The engine relights outside sheets, keeps animated ones in memory and swaps those of the alarm state, so
// each kind gets sheets of its own.
enum Kind : std::uint32_t { outside = 1, animated = 2, alarmed = 4, kind_count = 8 };

using Kinds = Table<SurfaceId, std::uint8_t>;
using Pngs = std::unordered_map<Hash, Bytes>;

// A surface without a lightmap has `kind_count`.
Kinds kinds_of(const Surfaces& surfaces, const Lightmaps& lightmaps) {
    Kinds kinds{std::vector<std::uint8_t>(lightmaps.size(), kind_count)};
    for (const SurfaceId id : lightmaps.ids()) {
        const Lightmap& lightmap = lightmaps[id];
        if (lightmap.normal.empty()) continue;
        kinds[id] = (surfaces.items[id].is(Surface::outside_lit) ? outside : 0U) |
                    (lightmap.animated.empty() ? 0U : animated) | (lightmap.alarm.empty() ? 0U : alarmed);
    }
    return kinds;
}

// Gives each placement a sheet and a rectangle for its grid.
std::vector<SheetPlan> plan_sheets(const Surfaces& surfaces, const Kinds& kinds, bool by_place,
                                   Sheets& sheets) {
    std::array<std::vector<SurfaceId>, kind_count + 1> of_kind;
    for (const SurfaceId id : kinds.ids()) of_kind[kinds[id]].push_back(id);

    std::vector<SheetPlan> plans;
    for (std::uint32_t kind = 0; kind < kind_count; ++kind) {
        const std::vector<SurfaceId>& ids = of_kind[kind];
        std::vector<dif::Rectangle> rectangles;
        rectangles.reserve(ids.size());
        for (const SurfaceId id : ids)
            rectangles.push_back({0, 0, sheets.placements[id].grid.width, sheets.placements[id].grid.height});
        const auto place = [&](std::uint32_t i) { return surfaces.points[surfaces.ring(ids[i])[0]]; };
        for (const PackedSheet& packed : by_place ? pack_by_place(rectangles, place, sheets.least_side)
                                                  : pack(rectangles, sheets.least_side)) {
            const auto number = static_cast<std::uint32_t>(plans.size());
            const std::uint32_t alarm = (kind & alarmed) != 0       ? number + 1
                                        : sheets.lighting.has_alarm ? number
                                                                    : 0xFF;
            SheetPlan plan{.size = packed.size, .animated = (kind & animated) != 0};
            plan.surfaces.reserve(packed.rectangles.size());
            for (const std::uint32_t i : packed.rectangles) {
                Placement& placement = sheets.placements[plan.surfaces.emplace_back(ids[i])];
                placement = {placement.grid, rectangles[i], packed.size, number, alarm, {}, placement.lumel};
            }
            plans.push_back(plan);
            if ((kind & alarmed) != 0) plans.push_back({plan.size, plan.surfaces, true, plan.animated});
        }
    }
    return plans;
}

// An evenly lit surface loses no baked light by larger lumels, only detail in the mission's shadows. Returns
// how many were worth it.
std::uint32_t coarsen_even_lightmaps(const Lightmaps& lightmaps, Table<SurfaceId, Placement>& placements) {
    constexpr std::uint32_t worthwhile_side = 16;
    std::uint32_t count = 0;
    for (const SurfaceId id : lightmaps.ids()) {
        const Lightmap& lightmap = lightmaps[id];
        const bool even =
            lightmap.normal.size() == 1 && lightmap.alarm.size() <= 1 && lightmap.animated.empty();
        LumelGrid& grid = placements[id].grid;
        if (!even || grid.height < worthwhile_side) continue;
        grid = grid.coarser();
        ++count;
    }
    return count;
}

// Keeps within the limit on sheets if that can be done, first by packing tightly and then by coarsening.
std::vector<SheetPlan> fitted_plans(const Surfaces& surfaces, const Lightmaps& lightmaps, const Kinds& kinds,
                                    Sheets& sheets) {
    sheets.placements.items.reserve(lightmaps.size());
    for (const Lightmap& lightmap : lightmaps.items)
        sheets.placements.add({.grid = lightmap.grid, .lumel = lightmap.grid.lumel});
    std::vector<SheetPlan> plans = plan_sheets(surfaces, kinds, true, sheets);
    // Some targets add sheets of their own when the level is linked, so there must be room to spare.
    if (plans.size() > dif::max_sheets / 2) plans = plan_sheets(surfaces, kinds, false, sheets);
    while (plans.size() > dif::max_sheets) {
        const std::uint32_t coarsened = coarsen_even_lightmaps(lightmaps, sheets.placements);
        if (coarsened == 0) break;
        sheets.coarsened = std::max(sheets.coarsened, coarsened);
        plans = plan_sheets(surfaces, kinds, false, sheets);
    }
    return plans;
}

void encode_sheets(const std::vector<SheetPlan>& plans, const Lightmaps& lightmaps, Sheets& sheets,
                   Pngs& encoded) {
    std::vector<Canvas> canvases(plans.size());
    std::vector<Hash> keys(plans.size());
    parallel_for(plans.size(), 1, [&](std::size_t i) {
        std::vector<Canvas::Patch> patches;
        patches.reserve(plans[i].surfaces.size());
        for (const SurfaceId id : plans[i].surfaces) {
            patches.push_back({sheets.placements[id].rectangle,
                               plans[i].of_alarm ? lightmaps[id].alarm : lightmaps[id].normal});
        }
        canvases[i] = Canvas(plans[i].size, std::move(patches));
        keys[i] = canvases[i].key();
    });

    Pngs earlier = std::exchange(encoded, {});
    std::vector<std::pair<const Canvas*, Bytes*>> missing;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        encoded.insert(earlier.extract(keys[i]));
        const auto [entry, is_new] = encoded.try_emplace(keys[i]);
        if (is_new) missing.emplace_back(&canvases[i], &entry->second);
    }
    parallel_for(missing.size(), 1, [&](std::size_t i) { *missing[i].second = missing[i].first->png(); });
    for (std::size_t i = 0; i < plans.size(); ++i)
        sheets.lighting.sheets.push_back({encoded.at(keys[i]), plans[i].animated});
}

std::uint32_t count_of(const auto& items) {
    return static_cast<std::uint32_t>(items.size());
}

void add_intensity_maps(const Lightmaps& lightmaps, Sheets& sheets) {
    dif::Lighting& lighting = sheets.lighting;
    if (lighting.lights.empty()) return;
    struct Slot {
        SurfaceId surface;
        std::uint32_t number;
    };
    std::vector<std::vector<Slot>> slots(lighting.lights.size());
    for (const SurfaceId id : lightmaps.ids()) {
        const std::uint32_t first = lighting.slot_count;
        for (const IntensityMap& map : lightmaps[id].animated) {
            if (slots[map.light].empty() || slots[map.light].back().surface != id)
                slots[map.light].push_back({id, lighting.slot_count++});
        }
        if (lighting.slot_count > first) sheets.placements[id].slots = {first, lighting.slot_count - first};
    }

    for (std::uint32_t i = 0; i < lighting.lights.size(); ++i) {
        const dif::Run states = lighting.lights[i].states;
        for (std::uint32_t k = 0; k < states.count; ++k) {
            lighting.states[states.start + k].data = {count_of(lighting.state_data), count_of(slots[i])};
            for (const Slot& slot : slots[i]) {
                const auto& maps = lightmaps[slot.surface].animated;
                const auto map = std::find_if(maps.begin(), maps.end(), [&](const IntensityMap& m) {
                    return m.light == i && m.state == k;
                });
                lighting.state_data.push_back(
                    {index_of(slot.surface),
                     map == maps.end() ? dif::no_intensity_map : count_of(lighting.intensity_maps),
                     slot.number});
                if (map != maps.end()) lighting.intensity_maps.append(map->lumels.begin(), map->lumels.end());
            }
        }
    }
}

}  // namespace

Sheets in_sheets(const Surfaces& surfaces, const Lightmaps& lightmaps, dif::Lighting lighting,
                 std::uint32_t least_side, SheetMemo* memo) {
    Sheets sheets{{}, std::move(lighting), least_side};
    SheetMemo forgotten;
    auto& [layout, pngs] = memo != nullptr ? *memo : forgotten;
    Kinds kinds = kinds_of(surfaces, lightmaps);
    if (layout && layout->kinds.items == kinds.items) {
        sheets.placements = layout->placements;
    } else {
        std::vector<SheetPlan> plans = fitted_plans(surfaces, lightmaps, kinds, sheets);
        layout = {std::move(kinds), std::move(plans)};
        if (memo != nullptr) layout->placements = sheets.placements;
    }
    encode_sheets(layout->plans, lightmaps, sheets, pngs);
    // Which lightmaps are coarsened, if there are too many sheets, depends on their light.
    if (sheets.coarsened > 0 || layout->plans.size() > dif::max_sheets) layout.reset();
    add_intensity_maps(lightmaps, sheets);
    return sheets;
}

Sheets repacked(const Surfaces& surfaces, const Lightmaps& lightmaps, const Sheets& like) {
    const dif::Lighting& all = like.lighting;
    dif::Lighting lighting{all.has_alarm, all.ambient, all.alarm_ambient, all.border};
    lighting.lights = all.lights;
    lighting.states = all.states;
    lighting.names = all.names;
    return in_sheets(surfaces, lightmaps, std::move(lighting), like.least_side, nullptr);
}

}  // namespace difbuild::compile
