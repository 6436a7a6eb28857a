#pragma once

#include "base/diagnostics/diagnostic.h"
#include "formats/dif/dif.h"

namespace difbuild::compile {

// Warns of a level that is never drawn, that saves nothing, or that would jump as it takes over.
void check_level_step(const dif::Interior& finer, const dif::Interior& coarser, Diagnostics& of_coarser);

}  // namespace difbuild::compile
