#pragma once

#include <optional>

#include "base/diagnostics/diagnostic.h"
#include "formats/dif/dif.h"

namespace difbuild::compile {

// Warns of a level that is never drawn, that saves nothing, or that would jump as it takes over.
// `tie` is the detail_number of both, if they have the same.
void check_level_step(const dif::Interior& finer, const dif::Interior& coarser,
                      std::optional<std::int32_t> tie, bool is_generated, Diagnostics& of_coarser);

}  // namespace difbuild::compile
