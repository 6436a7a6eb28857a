#include "compile/bsp/bsp.h"

#include "engine/stage.h"

namespace difbuild::stages {

void interior_bsp(Stage& stage) {
    const Options& options = stage.options();
    const compile::BspSettings settings{options.flag("exhaustive-bsp"),
                                        options.text("sealed-rooms") == "keep"};
    stage.give_value("bsp", build_bsp(stage.get<compile::Solids>("solids"), settings, stage.diagnostics()));
}

}  // namespace difbuild::stages
