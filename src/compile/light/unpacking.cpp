#include "compile/light/unpacking.h"

#include "base/threads/parallel.h"

namespace difbuild::compile {
namespace {

std::vector<Rgb> one_if_even(std::vector<Rgb> lumels) {
    if (lumels.empty() || !std::equal(lumels.begin() + 1, lumels.end(), lumels.begin())) return lumels;
    return {lumels[0]};
}

std::vector<Rgb> lumels_in(const image::Image& sheet, const dif::Rectangle& at) {
    std::vector<Rgb> lumels(std::size_t{at.width} * at.height);
    for (std::size_t y = 0; y < at.height; ++y)
        std::memcpy(&lumels[y * at.width], &sheet.pixels[3 * ((at.y + y) * sheet.width + at.x)],
                    3 * at.width);
    return one_if_even(std::move(lumels));
}

// The two grids have the same axes, but perhaps in the other order.
template <class Lumel>
std::vector<Lumel> crop(const std::vector<Lumel>& lumels, const LumelGrid& from, const LumelGrid& to) {
    const auto within = [](std::int64_t cell, std::uint32_t count) {
        return static_cast<std::size_t>(std::clamp<std::int64_t>(cell, 0, count - 1));
    };
    std::vector<Lumel> result;
    result.reserve(to.size());
    for (std::int64_t row = 0; row < to.height; ++row) {
        for (std::int64_t column = 0; column < to.width; ++column) {
            std::int64_t s = to.first_s + column, t = to.first_t + row;
            if (to.axis_s != from.axis_s) std::swap(s, t);
            result.push_back(lumels[within(t - from.first_t, from.height) * from.width +
                                    within(s - from.first_s, from.width)]);
        }
    }
    return result;
}

}  // namespace

Table<SurfaceId, Lightmap> unpacked(const Sheets& sheets) {
    const dif::Lighting& lighting = sheets.lighting;
    Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(sheets.placements.size())};
    std::vector<std::vector<SurfaceId>> on_sheet(lighting.sheets.size());
    for (const SurfaceId id : sheets.placements.ids()) {
        const Placement& placement = sheets.placements[id];
        if (placement.rectangle.width == 0) continue;
        lightmaps[id].grid = placement.grid;
        on_sheet[placement.normal_sheet].push_back(id);
        if (lighting.has_alarm && placement.alarm_sheet != placement.normal_sheet)
            on_sheet[placement.alarm_sheet].push_back(id);
    }
    parallel_for(on_sheet.size(), 1, [&](std::size_t number) {
        const image::Image sheet = image::read(lighting.sheets[number].png);
        for (const SurfaceId id : on_sheet[number]) {
            const Placement& placement = sheets.placements[id];
            (number == placement.normal_sheet ? lightmaps[id].normal : lightmaps[id].alarm) =
                lumels_in(sheet, placement.rectangle);
        }
    });

    for (std::uint32_t light = 0; light < lighting.lights.size(); ++light) {
        const dif::Run states = lighting.lights[light].states;
        for (std::uint32_t state = 0; state < states.count; ++state) {
            const dif::Run run = lighting.states[states.start + state].data;
            for (const dif::StateData& data : Slice{run.start, run.count}.of(lighting.state_data)) {
                if (data.map_offset == dif::no_intensity_map) continue;
                Lightmap& lightmap = lightmaps[SurfaceId{data.surface}];
                const ByteView map =
                    ByteView(lighting.intensity_maps).substr(data.map_offset, lightmap.grid.size());
                lightmap.animated.push_back({light, state, {map.begin(), map.end()}});
            }
        }
    }
    return lightmaps;
}

Lightmap cropped(const Lightmap& lightmap, const LumelGrid& grid) {
    const auto colours = [&](const std::vector<Rgb>& lumels) {
        return lumels.size() <= 1 ? lumels : one_if_even(crop(lumels, lightmap.grid, grid));
    };
    Lightmap result{grid, colours(lightmap.normal), colours(lightmap.alarm)};
    for (const auto& [light, state, lumels] : lightmap.animated)
        result.animated.push_back({light, state, crop(lumels, lightmap.grid, grid)});
    return result;
}

}  // namespace difbuild::compile
