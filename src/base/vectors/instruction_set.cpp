#include "base/vectors/instruction_set.h"

namespace difbuild {

InstructionSet best_instruction_set() {
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma"))
        return InstructionSet::avx2;
    return __builtin_cpu_supports("ssse3") ? InstructionSet::ssse3 : InstructionSet::scalar;
}

}  // namespace difbuild
