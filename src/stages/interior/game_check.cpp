#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/stage.h"
#include "formats/dif/queries.h"
#include "scan/game_search.h"

namespace difbuild::stages {

void interior_game_check(Stage& stage) {
    const std::vector<std::string> drawn = dif::image_names(dif::read(stage.part("dif")));
    const std::string& output = stage.output_path();
    for (const Scope* source : stage.sources()) {
        for (const scan::Texture& texture : source->get<std::vector<scan::Texture>>("textures-found")) {
            const auto names_it = [&](const std::string& name) {
                return equal_ignoring_case(name, scan::bare_name(texture.lookup.name));
            };
            if (std::none_of(drawn.begin(), drawn.end(), names_it)) continue;
            if (const auto problem = scan::game_mismatch(stage, folder_of(output), texture)) {
                stage.diagnostics().add({Severity::warning, *problem, output});
            }
        }
    }
}

}  // namespace difbuild::stages
