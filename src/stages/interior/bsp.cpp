#include "compile/bsp/bsp.h"

#include "compile/bsp/memo.h"
#include "stages/interior/kept.h"

namespace difbuild::stages {

void interior_bsp(Stage& stage) {
    const Options& options = stage.options();
    const compile::BspSettings settings{options.flag("exhaustive-bsp"),
                                        options.text("sealed-rooms") == "keep"};
    stage.give_value("bsp", build_bsp(stage.view<compile::Solids>("solids"), settings, stage.diagnostics(),
                                      kept<compile::BspMemo>(stage).get()));
}

}  // namespace difbuild::stages
