#pragma once

#include "compile/parse/long_properties.h"
#include "compile/source.h"

namespace difbuild::compile {

struct ParseSettings {
    bool extrude = false;  // Sweeps the world's brushes by a player's size.
    LongProperties long_properties = LongProperties::cut;
};

// Reports every problem and leaves out what it concerns, so the result is always fit for the later stages.
Source parse(std::string_view text, const ParseSettings& settings, Diagnostics& diagnostics);

}  // namespace difbuild::compile
