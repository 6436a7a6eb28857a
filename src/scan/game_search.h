// The game finds textures by another search than the compiler's: it drops the folders from a name, starts
// beside the .dif, knows nothing of wads, and prefers .jpg to .png.
#pragma once

#include <array>

#include "formats/dif/dif.h"
#include "scan/textures.h"

namespace difbuild::scan {

// In the order that the game tries them within one folder.
inline constexpr std::array<const char*, 5> game_extensions{"", ".jpg", ".png", ".gif", ".bmp"};

Lookup find_as_game(FileView& files, std::string_view dif_folder, std::string_view material);

// The images that the game would draw the file with, by their names in lower case. Those that are missing or
// cannot be read are left out.
std::map<std::string, image::Image> game_images(FileView& files, std::string_view dif_folder,
                                                const dif::File& file);

// What goes wrong in the game with a texture that the compiler found, and what to do: the game finds nothing,
// or an image of another size. Nothing if all is well.
std::optional<std::string> game_mismatch(FileView& files, std::string_view dif_folder,
                                         const Texture& texture);

}  // namespace difbuild::scan
