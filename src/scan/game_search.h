// Each game finds textures by another search than the compiler's, and none knows of wads. Tribes 2 takes the
// whole name for a path below `textures`. The others drop the name's folders, start beside the .dif, and
// differ in the order of extensions. docs/bundles.md has the table.
#pragma once

#include "formats/dif/dif.h"
#include "formats/dif/target.h"
#include "scan/archives.h"
#include "scan/stock.h"
#include "scan/textures.h"

namespace difbuild::scan {

// A file that a game asks for. The name may hold folders, and its case is ignored.
struct Place {
    std::string folder;
    std::string name;
};

// Where the game looks for the image of a .dif's material, in order. For OpenMBU, which has no search of its
// own, these are the places from which a bundle gives the image a material.
std::vector<Place> texture_places(dif::Target target, std::string_view dif_folder, std::string_view material);
// The same for an image that a materials file names.
std::vector<Place> material_image_places(dif::Target target, std::string_view file, std::string_view image);

// The materials that the game wants an image for, each once and under the name that it searches by.
std::vector<std::string> wanted_textures(const dif::File& file, dif::Target target);

// Tribes 2 loads interiors from MOD/interiors. Nothing if the folder is not in such a place.
std::optional<std::string> mod_of(std::string_view dif_folder);

// The game with the project unpacked over it. Not thread-safe.
class GameSearch {
public:
    GameSearch(FileView& files, dif::Target target, Stock stock = {})
        : files_(files), target_(target), stock_(std::move(stock)) {}

    Lookup find(std::string_view dif_folder, std::string_view material);
    // In the project, or else in a stock game.
    std::optional<std::string> find(const Place& place);
    std::optional<std::string> find_in_stock(const Place& place);

    // What was found must be read through this, since it may lie in an archive.
    FileView& files() { return files_; }
    dif::Target target() const { return target_; }
    const Stock& stock() const { return stock_; }

private:
    ArchiveView files_;
    dif::Target target_;
    Stock stock_;
};

// As TGE finds it.
Lookup find_as_game(FileView& files, std::string_view dif_folder, std::string_view material);

// Images to draw the file with, by their bare names in lower case: the game's, or else those that lie where
// TGE would look. Those that are missing or cannot be read are left out.
std::map<std::string, image::Image> game_images(GameSearch& game, std::string_view dif_folder,
                                                const dif::File& file);
// For a file whose target is known only from its layout.
std::map<std::string, image::Image> game_images(FileView& files, std::string_view dif_folder,
                                                const dif::File& file);

}  // namespace difbuild::scan
