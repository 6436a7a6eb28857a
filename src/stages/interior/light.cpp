#include "compile/light/light.h"

#include "compile/light/ignored_controls.h"
#include "engine/stage.h"

namespace difbuild::stages {

void interior_light(Stage& stage) {
    using namespace compile;
    const LitShape shape{stage.share<Solids>("solids"), stage.share<Shading>("shading"),
                         stage.share<Surfaces>("surfaces")};
    const auto& lights = stage.view<Lights>("lights");
    const LightSettings settings{
        lighting_model(stage.options().text("lighting"), stage.options().flag("low-detail"))};
    note_ignored_controls(lights, settings.model, stage.diagnostics());
    if (!stage.memo().lasts())
        return stage.give_value("sheets",
                                light(*shape.solids, *shape.shading, *shape.surfaces, lights, settings));
    auto memo = stage.memo().take<std::shared_ptr<LightMemo>>();
    stage.give_value("sheets", light(shape, lights, settings, memo));
    stage.memo().keep(std::move(memo));
}

}  // namespace difbuild::stages
