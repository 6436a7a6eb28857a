// Makes what was assembled into what one engine reads.
#pragma once

#include "base/diagnostics/diagnostic.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {

// Returns the target's limits that the block is past; with any, it must not be written.
std::vector<dif::Usage> fit_to_target(dif::Interior& interior, dif::Target target);

// For all that follows the blocks. Warns of records that the target's game makes no use of.
void fit_records_to_target(dif::File& file, dif::Target target, Diagnostics& diagnostics);

}  // namespace difbuild::compile
