// Compiles a source once for each InstructionSet, with Highway. The source looks like this:
//
//     #include "folder/name.h"
//
//     #undef HWY_TARGET_INCLUDE
//     #define HWY_TARGET_INCLUDE "folder/name.cpp"
//     #include "base/vectors/loops.h"
//
//     HWY_BEFORE_NAMESPACE();
//     namespace difbuild::HWY_NAMESPACE {
//     int count(ByteView text) { ... }
//     }
//     HWY_AFTER_NAMESPACE();
//
//     #if HWY_ONCE
//     int difbuild::count(ByteView text, InstructionSet set) { return DIFBUILD_LOOP(set, count)(text); }
//     #endif
//
// Every set must give the same bits. So a loop uses no MulAdd, no approximate reciprocal or root, and no sum
// of floats across lanes, and it works for any number of lanes, which may be one.
//
// Only Highway's headers are used. Its library, in version 1.0.3, spends 4 ms on calibrating a timer whenever
// it is loaded, which is a tenth of a small build. HWY_DYNAMIC_DISPATCH needs that library.
//
// This file has no include guard, since each pass through the source must reach highway.h.

#include "base/vectors/instruction_set.h"

#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_DISABLED_TARGETS (HWY_SSE4 | HWY_AVX3 | HWY_AVX3_DL)
// Highway's assertions call its library too.
#define HWY_IS_DEBUG_BUILD 0

// The version of a function in HWY_NAMESPACE for an InstructionSet.
#define DIFBUILD_LOOP(set, name)                                           \
    ((set) == ::difbuild::InstructionSet::avx2    ? HWY_CHOOSE_AVX2(name)  \
     : (set) == ::difbuild::InstructionSet::ssse3 ? HWY_CHOOSE_SSSE3(name) \
                                                  : HWY_CHOOSE_FALLBACK(name))

#include <hwy/foreach_target.h>
#include <hwy/highway.h>
