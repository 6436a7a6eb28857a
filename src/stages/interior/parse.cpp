#include "compile/parse/parse.h"

#include "base/diagnostics/included_files.h"
#include "compile/parse/world.h"
#include "compile/prefab/prefabs.h"
#include "stages/interior/kept.h"
#include "stages/interior/prefab_files.h"
#include "stages/interior/sources.h"
#include "stages/interior/texture_search.h"

namespace difbuild::stages {
namespace {

struct Kept {
    Recall<map::PlainFaces> text;
    compile::ParseMemo first_level;
};

void give_model(Scope& scope, compile::Model&& model) {
    scope.give_value("solids", std::move(model.solids));
    scope.give_value("shading", std::move(model.shading));
    scope.give_value("texturing", std::move(model.texturing));
    scope.give_value("lights", std::move(model.lights));
}

// Takes all but the doors, which only a source's first level has.
void give_level(Scope& scope, compile::Source& level) {
    give_model(scope, std::move(level.world));
    scope.give_value("collision", std::move(level.collision));
    scope.give_value("entities", std::move(level.entities));
    scope.give_value("texture-names", std::move(level.textures));
    scope.give_value("places", std::move(level.places));
}

// What placing a level's prefabs has left, if it has any.
struct Placed {
    std::optional<Places> files;
    Diagnostics reports;
};

compile::Source parse_level(map::Map& map, Placed& placed, const compile::ParseSettings& settings,
                            Diagnostics& diagnostics, compile::ParseMemo* memo) {
    if (!placed.files) return compile::parse(std::move(map), settings, diagnostics, memo);
    compile::Source level = compile::parse(std::move(map), settings, placed.reports, memo);
    report_resolved(placed.reports, *placed.files, diagnostics);
    std::ranges::move(placed.files->lists, std::back_inserter(level.places.lists));
    return level;
}

}  // namespace

void interior_parse(Stage& stage) {
    const Options& options = stage.options();
    compile::ParseSettings settings{options.flag("extrude")};
    settings.keep_quirks = options.text("quirks") == "keep";
    settings.has_image = image_finder(stage, search_settings(stage.source_path(), options));
    Diagnostics& diagnostics = stage.diagnostics();
    const std::shared_ptr<Kept> memo = kept<Kept>(stage);
    std::vector<map::Map> maps = read_source(stage, stage.source_path(), stage.part("source"), diagnostics,
                                             memo ? &memo->text : nullptr);
    if (memo) memo->text.end_run();
    std::vector<Placed> placed(maps.size());
    for (std::size_t i = 0; i < maps.size(); ++i) {
        if (!compile::has_prefabs(maps[i])) continue;
        placed[i].files =
            compile::place_prefabs(maps[i], stage.source_path(), prefab_files(stage), placed[i].reports);
    }
    if (!maps[0].images.empty()) stage.give_value("held-images", maps[0].images);
    for (std::size_t i = 0; i < maps.size(); ++i) {
        compile::Source level = parse_level(maps[i], placed[i], settings, diagnostics,
                                            memo && i == 0 ? &memo->first_level : nullptr);
        give_level(i == 0 ? stage : stage.add_item("levels"), level);
        if (i > 0) continue;
        for (compile::Model& part : level.parts) give_model(stage.add_item("doors"), std::move(part));
    }
}

}  // namespace difbuild::stages
