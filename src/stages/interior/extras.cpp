// The interior's stages that most builds do without.
#include "assets/preview/preview.h"
#include "base/text/paths.h"
#include "compile/floor_file.h"
#include "compile/link/link.h"
#include "engine/stage.h"
#include "stages/game.h"

namespace difbuild::stages {

void interior_placeholder(Stage& stage) {
    if (game_of(stage).find(folder_of(stage.output_path()), compile::placeholder_name).path) return;
    const auto [width, height] = compile::placeholder_size;
    stage.give("white",
               image::write_png({width, height, 3, std::vector<std::uint8_t>(3 * width * height, 255)}));
}

void interior_preview(Stage& stage) {
    dif::File file = dif::read(stage.part("dif"));
    scan::GameSearch game = game_of(stage);
    file.preview_png =
        preview::thumbnail(file, scan::game_images(game, folder_of(stage.output_path()), file));
    stage.give("dif", dif::write(file));
}

void interior_nav_graph(Stage& stage) {
    stage.give("flr", compile::floor_file(stage.sources()[0]->get<compile::Solids>("solids")));
}

}  // namespace difbuild::stages
