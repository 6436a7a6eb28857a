#pragma once

#include <string_view>

#include "base/vectors/instruction_set.h"

namespace difbuild::compile {

// With `none`, every lumel is white.
enum class LightingModel : std::uint8_t { classic, smooth, none };
inline LightingModel lighting_model(std::string_view name, bool low_detail) {
    return low_detail         ? LightingModel::none
           : name == "smooth" ? LightingModel::smooth
                              : LightingModel::classic;
}

// The rays of one kind that smooth lighting has for each lumel. They are dealt into `hands`, of which
// neighbouring lumels trace different ones first. The rest are traced only where those disagree.
struct RayBudget {
    std::uint32_t rays = 0;
    std::uint32_t hands = 1;
};

struct LightSettings {
    LightingModel model = LightingModel::classic;
    // The benchmark's row `smooth-quality` shows what these are worth.
    RayBudget to_each_lamp{24, 6};
    RayBudget to_surroundings{48, 12};
    InstructionSet instructions = best_instruction_set();
};

}  // namespace difbuild::compile
