// The one pass over a map's text that is made on a single thread, and again after every edit.
#pragma once

#include <string_view>
#include <vector>

#include "base/vectors/instruction_set.h"

namespace difbuild::map {

// Each stretch from a '(' that follows a '{' and blanks, up to and including the next '}'. It stops at
// `most`.
std::vector<std::string_view> find_brush_texts(std::string_view text, std::size_t most, InstructionSet set);

}  // namespace difbuild::map
