// The materials that a bundle carries for OpenMBU and Torque 3D: the user's own, and plain ones for the rest.
#pragma once

#include <set>

#include "scan/bundle/contents.h"
#include "scan/game_search.h"
#include "scan/materials.h"

namespace difbuild::scan {

class BundleMaterials {
public:
    // `contents` must hold the files that the user chose.
    BundleMaterials(BundleContents& contents, Diagnostics& diagnostics)
        : contents_(contents), diagnostics_(diagnostics) {}

    // If a file of the user's maps this texture, packs that file and the material's images, and returns true.
    // Such a file is in the bundle already, belongs to one of its missions, or lies in or above the .dif's
    // folder.
    bool carry_own(GameSearch& game, const std::string& dif_path, const std::string& texture);
    // Whether a stock game's own files map it.
    bool is_mapped_in_stock(GameSearch& game, const std::string& texture);

    // Asks for a plain material. `image` is a path from the game's root.
    void add_plain(const std::string& dif_path, const std::string& texture, const std::string& image);
    // Writes the plain ones, named after the bundle.
    void finish(std::string_view bundle_name);

private:
    void read_once(FileView& files, const std::optional<std::string>& path);
    void carry_image(GameSearch& game, const std::string& file, const std::string& image);
    void write(const std::string& path, std::string_view bundle_name);

    BundleContents& contents_;
    Diagnostics& diagnostics_;
    bool contents_read_ = false;
    std::set<std::string> files_read_;
    MaterialTable own_;
    std::optional<MaterialTable> stock_;
    std::map<std::string, materials::Material> plain_;  // By texture in lower case.
    std::string first_interior_;
};

}  // namespace difbuild::scan
