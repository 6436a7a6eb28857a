#include "compile/surfaces/surfaces.h"

#include "engine/stage.h"

namespace difbuild::stages {

void interior_surfaces(Stage& stage) {
    using namespace compile;
    stage.give_value("surfaces", build_surfaces(stage.get<Solids>("solids"), stage.get<Bsp>("bsp"),
                                                stage.get<Shading>("shading")));
}

}  // namespace difbuild::stages
