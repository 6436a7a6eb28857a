#pragma once

#include "base/diagnostics/diagnostic.h"
#include "compile/light/settings.h"
#include "compile/lights.h"

namespace difbuild::compile {

// One note for all the map's lighting controls that the model ignores, if there are any.
void note_ignored_controls(const Lights& lights, LightingModel model, Diagnostics& diagnostics);

}  // namespace difbuild::compile
