#pragma once

#include "compile/source.h"

namespace difbuild::compile {

// Reports every problem and leaves out what it concerns, so the result is always fit for the later stages.
// `extrude` sweeps the world's brushes by a player's size.
Source parse(std::string_view text, bool extrude, Diagnostics& diagnostics);

}  // namespace difbuild::compile
