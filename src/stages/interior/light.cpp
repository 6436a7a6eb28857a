#include "compile/light/sheets.h"
#include "engine/stage.h"

namespace difbuild::stages {

void interior_light(Stage& stage) {
    using namespace compile;
    const LightingModel model =
        lighting_model(stage.options().text("lighting"), stage.options().flag("low-detail"));
    stage.give_value("sheets", light(stage.get<Solids>("solids"), stage.get<Shading>("shading"),
                                     stage.get<Surfaces>("surfaces"), stage.get<Lights>("lights"), model));
}

}  // namespace difbuild::stages
