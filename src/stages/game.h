#pragma once

#include "engine/stage.h"
#include "scan/game_search.h"

namespace difbuild::stages {

// For a stage that has the options `target` and `stock`.
inline scan::GameSearch game_of(Stage& stage) {
    return {stage, dif::target_named(stage.options().text("target")), {stage.options().list("stock")}};
}

}  // namespace difbuild::stages
