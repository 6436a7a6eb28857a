// The light stage. It is apart from sheets.cpp, so that the stages that only repack lightmaps do not count
// the ray tracer in their code versions.
#include "compile/light/in_sheets.h"
#include "compile/light/packing.h"
#include "compile/units.h"

namespace difbuild::compile {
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

}  // namespace

Sheets light(const Solids& solids, const Shading& shading, const Surfaces& surfaces, const Lights& lights,
             LightingModel model) {
    if (lights.white) model = LightingModel::none;
    dif::Lighting lighting{lights.has_alarm && model != LightingModel::none, to_colour(lights.ambient),
                           to_colour(lights.alarm_ambient), lightmap_border};
    if (model != LightingModel::none) add_animated_lights(lights, lighting);
    return in_sheets(surfaces, bake(solids, shading, surfaces, lights, model), std::move(lighting),
                     lights.least_sheet_side);
}

}  // namespace difbuild::compile
