#pragma once

#include "compile/prefab/prefabs.h"
#include "engine/stage.h"

namespace difbuild::stages {

// Finds and reads prefabs through the stage, and records each as a dependency.
compile::PrefabFiles prefab_files(Stage& stage);

// For a stage that wants only a map's entities, and leaves it to the interior's to report on its prefabs. No
// mesh is read, and what comes from a prefab has no line.
void place_prefab_entities(Stage& stage, map::Map& map);

}  // namespace difbuild::stages
