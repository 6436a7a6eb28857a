#include "compile/light/sheets.h"

#include "base/threads/parallel.h"
#include "compile/light/in_sheets.h"
#include "compile/light/packing.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

using Lightmaps = Table<SurfaceId, Lightmap>;

// The engine relights outside sheets, keeps animated ones in memory and swaps those of the alarm state, so
// each kind gets sheets of its own.
enum Kind : std::uint32_t { outside = 1, animated = 2, alarmed = 4, kind_count = 8 };

struct SheetPlan {
    image::Size size;
    std::vector<SurfaceId> surfaces;
    bool of_alarm = false;
};

void draw(const std::vector<Rgb>& lumels, const dif::Rectangle& at, image::Image& sheet) {
    constexpr std::uint32_t border = lightmap_border;
    for (std::uint32_t y = 0; y < at.height + 2 * border; ++y) {
        const std::size_t row =
            std::size_t{std::clamp(y, border, at.height + border - 1) - border} * at.width;
        std::uint8_t* out = &sheet.pixels[3 * (std::size_t{at.y - border + y} * sheet.width + at.x - border)];
        for (std::uint32_t x = 0; x < at.width + 2 * border; ++x, out += 3) {
            const std::size_t lumel =
                lumels.size() == 1 ? 0 : row + std::clamp(x, border, at.width + border - 1) - border;
            std::memcpy(out, lumels[lumel].data(), 3);
        }
    }
}

Bytes encode_sheet(const SheetPlan& plan, const Lightmaps& lightmaps,
                   const Table<SurfaceId, Placement>& placements) {
    const auto lumels_of = [&](SurfaceId id) -> const auto& {
        return plan.of_alarm ? lightmaps[id].alarm : lightmaps[id].normal;
    };
    // Most lumels of most sheets have one colour, and with that between them too the PNG is tiny.
    const Rgb background = lumels_of(plan.surfaces.back())[0];
    image::Image sheet{plan.size.width, plan.size.height, 3,
                       std::vector<std::uint8_t>(3 * plan.size.width * plan.size.height)};
    for (std::size_t i = 0; i < sheet.pixels.size(); i += 3)
        std::memcpy(&sheet.pixels[i], background.data(), 3);
    for (const SurfaceId id : plan.surfaces) {
        if (lumels_of(id).size() > 1 || lumels_of(id)[0] != background)
            draw(lumels_of(id), placements[id].rectangle, sheet);
    }
    return image::write_png(sheet);
}

std::vector<SheetPlan> plan_sheets(const Surfaces& surfaces, const Lightmaps& lightmaps, Sheets& sheets) {
    std::array<std::vector<SurfaceId>, kind_count> kinds;
    for (const SurfaceId id : lightmaps.ids()) {
        const Lightmap& lightmap = lightmaps[id];
        if (lightmap.normal.empty()) continue;
        kinds[(surfaces.items[id].is(Surface::outside_lit) ? outside : 0U) |
              (lightmap.animated.empty() ? 0U : animated) | (lightmap.alarm.empty() ? 0U : alarmed)]
            .push_back(id);
    }

    std::vector<SheetPlan> plans;
    sheets.lighting.sheets.clear();
    for (std::uint32_t kind = 0; kind < kind_count; ++kind) {
        std::vector<dif::Rectangle> rectangles;
        for (const SurfaceId id : kinds[kind])
            rectangles.push_back({0, 0, lightmaps[id].grid.width, lightmaps[id].grid.height});
        for (const PackedSheet& packed : pack(rectangles, sheets.least_side)) {
            const auto number = static_cast<std::uint32_t>(plans.size());
            const std::uint32_t alarm = (kind & alarmed) != 0       ? number + 1
                                        : sheets.lighting.has_alarm ? number
                                                                    : 0xFF;
            SheetPlan plan{packed.size};
            for (const std::uint32_t i : packed.rectangles) {
                const SurfaceId id = plan.surfaces.emplace_back(kinds[kind][i]);
                Placement& placement = sheets.placements[id];
                placement = {lightmaps[id].grid, rectangles[i], packed.size, number, alarm, {},
                             placement.lumel};
            }
            plans.push_back(plan);
            if ((kind & alarmed) != 0) plans.push_back({plan.size, plan.surfaces, true});
            sheets.lighting.sheets.resize(plans.size(), {{}, (kind & animated) != 0});
        }
    }
    return plans;
}

// An evenly lit surface loses no baked light by larger lumels, only detail in the mission's shadows. Returns
// how many were worth it.
std::uint32_t coarsen_even_lightmaps(Lightmaps& lightmaps) {
    constexpr std::uint32_t worthwhile_side = 16;
    std::uint32_t count = 0;
    for (Lightmap& lightmap : lightmaps.items) {
        const bool even =
            lightmap.normal.size() == 1 && lightmap.alarm.size() <= 1 && lightmap.animated.empty();
        if (!even || lightmap.grid.height < worthwhile_side) continue;
        lightmap.grid = lightmap.grid.coarser();
        ++count;
    }
    return count;
}

void add_sheets(const Surfaces& surfaces, Lightmaps& lightmaps, Sheets& sheets) {
    sheets.placements.items.resize(lightmaps.size());
    for (const SurfaceId id : lightmaps.ids()) sheets.placements[id].lumel = lightmaps[id].grid.lumel;
    std::vector<SheetPlan> plans = plan_sheets(surfaces, lightmaps, sheets);
    while (plans.size() > dif::max_sheets) {
        const std::uint32_t coarsened = coarsen_even_lightmaps(lightmaps);
        if (coarsened == 0) break;
        sheets.coarsened = std::max(sheets.coarsened, coarsened);
        plans = plan_sheets(surfaces, lightmaps, sheets);
    }
    parallel_for(plans.size(), 1, [&](std::size_t i) {
        sheets.lighting.sheets[i].png = encode_sheet(plans[i], lightmaps, sheets.placements);
    });
}

std::uint32_t count_of(const auto& items) {
    return static_cast<std::uint32_t>(items.size());
}

void add_intensity_maps(const Lightmaps& lightmaps, Sheets& sheets) {
    dif::Lighting& lighting = sheets.lighting;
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

Sheets in_sheets(const Surfaces& surfaces, Lightmaps lightmaps, dif::Lighting lighting,
                 std::uint32_t least_side) {
    Sheets sheets{{}, std::move(lighting), least_side};
    add_sheets(surfaces, lightmaps, sheets);
    add_intensity_maps(lightmaps, sheets);
    return sheets;
}

Sheets repacked(const Surfaces& surfaces, Lightmaps lightmaps, const Sheets& like) {
    const dif::Lighting& all = like.lighting;
    dif::Lighting lighting{all.has_alarm, all.ambient, all.alarm_ambient, all.border};
    lighting.lights = all.lights;
    lighting.states = all.states;
    lighting.names = all.names;
    return in_sheets(surfaces, std::move(lightmaps), std::move(lighting), like.least_side);
}

}  // namespace difbuild::compile
