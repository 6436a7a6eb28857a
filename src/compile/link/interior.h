#pragma once

#include "compile/link/link.h"

namespace difbuild::compile {

enum class Use : std::uint8_t { first_level, coarser_level, door, force_field };

// One interior block of the file. Only the first level and doors get hulls.
dif::Interior assemble(const CompiledLevel& level, const Block& block, Use use, Target target);

// For a brush that HullWriter refuses.
constexpr std::string_view intricate_brush =
    "has more than 255 corners, or 255 edges on the faces at one corner; split it";

}  // namespace difbuild::compile
