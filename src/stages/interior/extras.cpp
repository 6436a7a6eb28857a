// The interior's stages that most builds do without.
#include <fmt/core.h>

#include "assets/preview/preview.h"
#include "base/text/paths.h"
#include "compile/floor_file.h"
#include "compile/link/link.h"
#include "engine/stage.h"
#include "formats/dif/part.h"
#include "stages/game.h"
#include "stages/interior/parts.h"

namespace difbuild::stages {

// A stage of its own, so that linking does not depend on the output's name.
void interior_parts(Stage& stage) {
    std::vector<NamedFile> files;
    for (Bytes& bytes : stage.get<std::vector<Bytes>>("later-parts")) {
        const auto number = static_cast<std::uint32_t>(files.size() + 2);
        files.push_back({dif::part_path(name_of(stage.output_path()), number), std::move(bytes)});
    }
    stage.diagnostics().add(
        {Severity::note, fmt::format("this map is too large for one file, so it is split into {}, {} to {}; "
                                     "a mission needs them all, at the same position",
                                     files.size() + 1, name_of(stage.output_path()), files.back().name)});
    stage.give_files("parts", std::move(files));
}

void interior_placeholder(Stage& stage) {
    if (game_of(stage).find(folder_of(stage.output_path()), compile::placeholder_name).path) return;
    const auto [width, height] = compile::placeholder_size;
    stage.give("white",
               image::write_png({width, height, 3, std::vector<std::uint8_t>(3 * width * height, 255)}));
}

void interior_preview(Stage& stage) {
    dif::File file = dif::read(stage.part("dif"));
    // Moving parts are drawn where they lie, which suits the other parts of a split map too.
    dif::File whole = file;
    for (dif::File& part : later_parts(stage)) whole.sub_objects.push_back(std::move(part.levels[0]));
    scan::GameSearch game = game_of(stage);
    file.preview_png =
        preview::thumbnail(whole, scan::game_images(game, folder_of(stage.output_path()), whole));
    stage.give("dif", dif::write(file));
}

void interior_nav_graph(Stage& stage) {
    stage.give("flr", compile::floor_file(stage.sources()[0]->get<compile::Solids>("solids")));
}

}  // namespace difbuild::stages
