// Reads the light classes, with their targets and emitters, into fixed and animated lights.
#pragma once

#include "compile/controls/lamp_controls.h"

namespace difbuild::compile {

bool is_light(const Keys& entity);
// Adds the lights among `entities`.
void read_lights(std::span<const Keys> entities, LampControls& controls, Lights& lights);

}  // namespace difbuild::compile
