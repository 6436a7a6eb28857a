#include "compile/parse/parse.h"

#include "engine/stage.h"
#include "stages/interior/sources.h"
#include "stages/interior/texture_search.h"

namespace difbuild::stages {
namespace {

void give_model(Scope& scope, const compile::Model& model) {
    scope.give_value("solids", model.solids);
    scope.give_value("shading", model.shading);
    scope.give_value("texturing", model.texturing);
    scope.give_value("lights", model.lights);
}

// All but the doors, which only a source's first level has.
void give_level(Scope& scope, const compile::Source& level) {
    give_model(scope, level.world);
    scope.give_value("collision", level.collision);
    scope.give_value("entities", level.entities);
    scope.give_value("texture-names", level.textures);
    scope.give_value("places", level.places);
}

}  // namespace

void interior_parse(Stage& stage) {
    const Options& options = stage.options();
    compile::ParseSettings settings{options.flag("extrude")};
    settings.keep_quirks = options.text("quirks") == "keep";
    settings.has_image = image_finder(stage, search_settings(stage.source_path(), options));
    Diagnostics& diagnostics = stage.diagnostics();
    std::vector<map::Map> maps = read_source(stage, stage.source_path(), stage.part("source"), diagnostics);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        const compile::Source level = compile::parse(std::move(maps[i]), settings, diagnostics);
        give_level(i == 0 ? stage : stage.add_item("levels"), level);
        if (i > 0) continue;
        for (const compile::Model& part : level.parts) give_model(stage.add_item("doors"), part);
    }
}

}  // namespace difbuild::stages
