#pragma once

#include "compile/source.h"

namespace difbuild::compile {

struct ParseSettings {
    bool extrude = false;  // Sweeps the world's brushes by a player's size.
    bool cut_long_properties = false;
};

// Reports every problem and leaves out what it concerns, so the result is always fit for the later stages.
Source parse(std::string_view text, const ParseSettings& settings, Diagnostics& diagnostics);

}  // namespace difbuild::compile
