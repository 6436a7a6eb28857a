#pragma once

#include "compile/source.h"
#include "formats/dif/target.h"

namespace difbuild::compile {

// Cuts or keeps the properties that are longer than dif::max_safe_property, and warns of each. `choice` is
// the value of the option `long-properties`.
void settle_long_properties(Entities& entities, std::string_view choice, dif::Target target,
                            Diagnostics& diagnostics);

}  // namespace difbuild::compile
