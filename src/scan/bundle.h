// What goes into a bundle, and where. Interiors and other chosen files keep their paths, since missions name
// them, except where Tribes 2 has a fixed place. Each texture is put where its game's own search, run on the
// bundle and the stock games, finds it for all its users.
#pragma once

#include <functional>

#include "base/diagnostics/diagnostic.h"
#include "formats/dif/target.h"
#include "scan/stock.h"
#include "scan/textures.h"

namespace difbuild::scan {

struct BundledLevel {
    std::uint32_t min_pixels = 0;
    std::size_t surfaces = 0;
};

struct BundledFile {
    std::string kind;    // "interior", "texture", "materials" or "file".
    std::string path;    // In the bundle.
    std::string source;  // In the project; a wad, for a texture that was taken from one.
    Bytes bytes;
    std::vector<BundledLevel> levels;
};

struct BundleRequest {
    // Files, patterns and folders. A folder stands for the .dif files below it.
    std::vector<std::string> include;
    std::string output;  // Never packed into itself. A .vl2 is laid out as Tribes 2's archive.
    // Where the textures of a .dif were found when it was compiled. For one that it does not know, the image
    // is the one that the game finds in the project.
    std::function<std::vector<Lookup>(const std::string& dif_path)> measured;
    Stock stock;
    dif::Target target = dif::Target::tge;       // Of the interiors that are not in `targets`.
    std::map<std::string, dif::Target> targets;  // By the .dif's path.
};

// Sorted by path. If an error was reported, the result is not fit to ship.
std::vector<BundledFile> gather_bundle(FileView& files, const BundleRequest& request,
                                       Diagnostics& diagnostics);

}  // namespace difbuild::scan
