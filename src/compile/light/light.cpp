#include "compile/light/light.h"

#include "base/data/serial.h"
#include "compile/light/classic.h"
#include "compile/light/in_sheets.h"
#include "compile/light/smooth/gather.h"
#include "compile/light/smooth/smooth.h"
#include "compile/units.h"

namespace difbuild::compile {

using namespace baking;

struct LightMemo {
    Hash common;  // See common_key.
    LitShape shape;
    std::vector<std::pair<BrushId, Colour>> glow;
    FaceSteering faces;
    Bends bends;
    Survey survey;
    Lamps lamps;
    Lightmaps lightmaps;
    SmoothMemo smooth;
    SheetMemo sheets;
};

namespace {

void add_animated_lights(const Lights& lights, dif::Lighting& lighting) {
    for (const AnimatedLight& light : lights.animated) {
        dif::AnimatedLight record{static_cast<std::uint32_t>(lighting.names.size()),
                                  {static_cast<std::uint32_t>(lighting.states.size()),
                                   static_cast<std::uint32_t>(light.states.size())},
                                  light.flags};
        lighting.names += light.name + '\0';
        double seconds = 0;
        for (const AnimatedLight::State& state : light.states) {
            const dif::Colour colour = to_colour(state.colour);
            lighting.states.push_back({{colour[0], colour[1], colour[2]}, record.duration_ms});
            seconds += state.seconds;
            record.duration_ms = static_cast<std::uint32_t>(std::llround(seconds * 1000));
        }
        lighting.lights.push_back(record);
    }
}

LightingModel model_for(const Lights& lights, const LightSettings& settings) {
    return lights.white ? LightingModel::none : settings.model;
}

bool is_smooth(const Lights& lights, const LightSettings& settings) {
    return model_for(lights, settings) == LightingModel::smooth;
}

Lamps lamps_of(const Level& level, const LightSettings& settings) {
    return Lamps::of(level, is_smooth(level.lights, settings) ? ShinesIn::smooth : ShinesIn::classic);
}

// Of all that is neither a lamp's nor a surface's, and so may reach every lightmap.
Hash common_key(Lights lights, const LightSettings& settings) {
    lights.fixed.assign(has_bounce(lights) ? 1 : 0, {});
    lights.animated.clear();
    lights.glow.clear();
    lights.faces = {};
    lights.controls.clear();
    return hash_of(encode(lights) + encode(settings));
}

// Brings `memo.lightmaps` up to date. If the memo is empty, only smooth lighting needs `changes`.
void bake(const Level& level, const Lamps& lamps, const Changes* changes, const LightSettings& settings,
          LightMemo& memo) {
    Lightmaps& lightmaps = memo.lightmaps;
    if (changes != nullptr) changes->carry_over(lightmaps);
    lightmaps.items.resize(level.surfaces.items.size());
    switch (model_for(level.lights, settings)) {
        case LightingModel::classic:
            return bake_classic(level, lamps, changes, settings.instructions, lightmaps);
        case LightingModel::smooth:
            return bake_smooth(level, lamps, *changes, settings, memo.smooth, lightmaps);
        case LightingModel::none:
            for (const SurfaceId id : lightmaps.ids()) {
                if (level.surfaces.items[id].is(Surface::drawn) && lightmaps[id].normal.empty())
                    lightmaps[id] = {Receiver(level, id).grid, {{255, 255, 255}}};
            }
    }
}

Sheets sheets_of(const Level& level, const LightSettings& settings, const Lightmaps& lightmaps,
                 SheetMemo* memo) {
    const Lights& lights = level.lights;
    const bool is_lit = model_for(lights, settings) != LightingModel::none;
    dif::Lighting lighting{lights.has_alarm && is_lit, to_colour(lights.ambient),
                           to_colour(lights.alarm_ambient), lightmap_border};
    if (is_lit) add_animated_lights(lights, lighting);
    return in_sheets(level.surfaces, lightmaps, std::move(lighting), lights.least_sheet_side, memo);
}

}  // namespace

Sheets light(const Solids& solids, const Shading& shading, const Surfaces& surfaces, const Lights& lights,
             const LightSettings& settings) {
    LightMemo memo;
    const Level level{solids, shading, surfaces, lights, &memo.bends};
    const Lamps lamps = lamps_of(level, settings);
    if (is_smooth(lights, settings)) {
        memo.bends = Bends(solids, surfaces, lights.faces);
        const Survey survey = Survey::of(level);
        const Changes changes(memo.survey, survey, memo.lamps, lamps);
        bake(level, lamps, &changes, settings, memo);
        memo.smooth.seams.close(memo.lightmaps, false);
        memo.smooth = {};
    } else {
        bake(level, lamps, nullptr, settings, memo);
    }
    return sheets_of(level, settings, memo.lightmaps, nullptr);
}

Sheets light(const LitShape& shape, const Lights& lights, const LightSettings& settings,
             std::shared_ptr<LightMemo>& memo) {
    std::shared_ptr<LightMemo> last = std::move(memo);
    const Hash common = common_key(lights, settings);
    if (!last || last->common != common) last = std::make_shared<LightMemo>(LightMemo{common});
    const Level level{*shape.solids, *shape.shading, *shape.surfaces, lights, &last->bends};

    std::optional<Survey> survey;
    if (last->shape != shape || last->glow != lights.glow || last->faces != lights.faces) {
        if (is_smooth(lights, settings)) last->bends = Bends(level.solids, level.surfaces, lights.faces);
        last->faces = lights.faces;
        survey = Survey::of(level);
        last->sheets.layout.reset();
    }
    Lamps lamps = lamps_of(level, settings);
    const Changes changes(last->survey, survey ? *survey : last->survey, last->lamps, lamps);
    bake(level, lamps, &changes, settings, *last);
    auto unclosed = last->smooth.seams.close(last->lightmaps, true);
    Sheets sheets = sheets_of(level, settings, last->lightmaps, &last->sheets);
    // A neighbour may change without this surface, so the memo holds its own light alone.
    for (auto& [id, lightmap] : unclosed) last->lightmaps[id] = std::move(lightmap);

    last->shape = shape;
    last->glow = lights.glow;
    if (survey) last->survey = std::move(*survey);
    last->lamps = std::move(lamps);
    memo = std::move(last);
    return sheets;
}

}  // namespace difbuild::compile
