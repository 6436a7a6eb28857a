// What goes wrong in the game with the textures that the compiler found.
#pragma once

#include <span>

#include "scan/game_search.h"

namespace difbuild::scan {

// Warns where the game would find nothing, an image of another size, or one that it cannot draw. Each texture
// is named as the .dif's material is.
void check_in_game(GameSearch& game, const std::string& dif_path, std::span<const Texture> textures,
                   Diagnostics& diagnostics);

}  // namespace difbuild::scan
