#include "scan/game_check.h"

#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "compile/link/link.h"
#include "engine/stage.h"
#include "formats/dif/queries.h"
#include "stages/game.h"
#include "stages/interior/parts.h"

namespace difbuild::stages {

void interior_game_check(Stage& stage) {
    scan::GameSearch game = game_of(stage);
    std::set<std::string> wanted;
    std::vector<dif::File> files = later_parts(stage);
    files.push_back(dif::read(stage.part("dif")));
    for (const dif::File& file : files) {
        for (const std::string& name : scan::wanted_textures(file, game.target())) wanted.insert(lower(name));
    }

    std::vector<scan::Texture> drawn;
    std::set<std::pair<std::string, std::string>> seen;
    std::vector<Scope*> levels = stage.sources();
    for (Scope* source : stage.sources())
        std::ranges::copy(source->items("levels"), std::back_inserter(levels));
    for (const Scope* source : levels) {
        const std::string wad_folder = source->get<compile::TextureSizes>("texture-sizes").wad_folder;
        for (scan::Texture& texture : source->get<std::vector<scan::Texture>>("textures-found")) {
            std::string& name = texture.lookup.name;
            const bool whole = game.target() == dif::Target::tribes2;
            if (whole) name = dif::image_path(join_path(wad_folder, name));
            const std::string key = lower(whole ? name : scan::bare_name(name));
            if (wanted.contains(key) && seen.emplace(key, texture.lookup.path.value_or("")).second)
                drawn.push_back(std::move(texture));
        }
    }
    scan::check_in_game(game, stage.output_path(), drawn, stage.diagnostics());
}

}  // namespace difbuild::stages
