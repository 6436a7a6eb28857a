#include "compile/reduce/reduce.h"

#include "engine/stage.h"

namespace difbuild::stages {

using namespace compile;

void interior_reduce(Stage& stage) {
    const Reduced level = reduce_level(stage.get<Solids>("solids"), stage.get<Shading>("shading"),
                                       stage.get<Surfaces>("surfaces"), stage.options().number("generate"));
    stage.give_value("solids", level.solids);
    stage.give_value("shading", level.shading);
    stage.give_value("surfaces", level.surfaces);
    stage.give_value("likeness", level.likeness);
}

void interior_chain(Stage& stage) {
    Scope& source = *stage.sources().front();
    // The designer's own levels are left alone.
    if (stage.sources().size() > 1 || !source.items("levels").empty()) return;
    std::vector<ChainLink> chain =
        reduce_to_chain(source.view<Solids>("solids"), source.view<Shading>("shading"),
                        source.view<Surfaces>("surfaces"), stage.options().number("lod-error"));
    if (!chain.empty()) stage.give_value("chain", std::move(chain));
}

void interior_carry_over(Stage& stage) {
    if (stage.options().integer("level") == 0) {
        throw Error(
            "a generated level cannot be the first, which the game collides with; put 'generate' on a later "
            "item of 'lods'");
    }
    const auto likeness = stage.get<Likeness>("likeness");
    stage.give_value("texturing", carried_over(stage.get<Texturing>("texturing"), likeness));
    stage.give_value("lights", carried_over(stage.get<Lights>("lights"), likeness));
    stage.give_value("entities", Entities{stage.get<Entities>("entities").header});
}

}  // namespace difbuild::stages
