// map2dif's lighting: falloff at the lumel's centre, times the share of the lumel that sees the light.
#pragma once

#include "base/vectors/instruction_set.h"
#include "compile/light/changes.h"

namespace difbuild::compile::baking {

// Makes the lightmaps that are missing or that the changes can have reached. If all are missing, `changes`
// may be null.
void bake_classic(const Level& level, const Lamps& lamps, const Changes* changes, InstructionSet instructions,
                  Lightmaps& lightmaps);

}  // namespace difbuild::compile::baking
