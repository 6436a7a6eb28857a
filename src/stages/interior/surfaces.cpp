#include "compile/surfaces/surfaces.h"

#include "engine/stage.h"

namespace difbuild::stages {

void interior_surfaces(Stage& stage) {
    using namespace compile;
    stage.give_value("surfaces", build_surfaces(stage.view<Solids>("solids"), stage.view<Bsp>("bsp"),
                                                stage.view<Shading>("shading"),
                                                stage.options().text("lighting") == "smooth"));
}

}  // namespace difbuild::stages
