// The instruction sets for which loops are compiled; see loops.h. Results never depend on the choice.
#pragma once

#include <cstdint>

namespace difbuild {

// A processor that has one of these has those before it too.
enum class InstructionSet : std::uint8_t { scalar, ssse3, avx2 };

// The last that this processor has.
InstructionSet best_instruction_set();

}  // namespace difbuild
