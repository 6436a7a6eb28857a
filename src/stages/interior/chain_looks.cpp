#include "compile/light/light.h"
#include "compile/reduce/reduce.h"
#include "engine/stage.h"
#include "stages/interior/chain.h"

namespace difbuild::stages {

void interior_chain_looks(Stage& stage) {
    using namespace compile;
    const Scope& source = *stage.sources().front();
    const LightSettings settings{
        lighting_model(source.options().text("lighting"), source.options().flag("low-detail"))};
    std::vector<ChainLook> looks;
    for (const auto& [level, pixels] : stage.view<std::vector<ChainLink>>("chain")) {
        const Lights lights = carried_over(source.get<Lights>("lights"), level.likeness);
        looks.push_back({carried_over(source.get<Texturing>("texturing"), level.likeness),
                         light(level.solids, level.shading, level.surfaces, lights, settings)});
    }
    stage.give_value("chain-looks", std::move(looks));
}

}  // namespace difbuild::stages
