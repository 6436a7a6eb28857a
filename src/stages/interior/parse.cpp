#include "compile/parse/parse.h"

#include "engine/stage.h"
#include "stages/interior/texture_search.h"

namespace difbuild::stages {
namespace {

void give_model(Scope& scope, const compile::Model& model) {
    scope.give_value("solids", model.solids);
    scope.give_value("shading", model.shading);
    scope.give_value("texturing", model.texturing);
    scope.give_value("lights", model.lights);
}

}  // namespace

void interior_parse(Stage& stage) {
    const Options& options = stage.options();
    compile::ParseSettings settings{options.flag("extrude")};
    settings.keep_quirks = options.text("quirks") == "keep";
    settings.has_image = image_finder(stage, search_settings(stage.source_path(), options));
    const compile::Source source = compile::parse(stage.part("source"), settings, stage.diagnostics());
    give_model(stage, source.world);
    for (const compile::Model& part : source.parts) give_model(stage.add_item("doors"), part);
    stage.give_value("collision", source.collision);
    stage.give_value("entities", source.entities);
    stage.give_value("texture-names", source.textures);
    stage.give_value("places", source.places);
}

}  // namespace difbuild::stages
