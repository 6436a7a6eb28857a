// The images with which `preview` and `view` draw a .dif.
#pragma once

#include "engine/stage.h"
#include "scan/game_search.h"

namespace difbuild {

// Each image's bare name, with the first material of that name, which may hold folders.
std::vector<std::pair<std::string, std::string>> drawn_materials(const dif::File& file);

// Not thread-safe.
class DrawnTextures {
public:
    // `folders` are more places to look in.
    DrawnTextures(FileView& disk, std::string root, std::vector<std::string> folders = {})
        : tribes2_(disk, dif::Target::tribes2), root_(std::move(root)), folders_(std::move(folders)) {}

    // The image that the build measured, which may be in a wad; else the game's, from the folder of the .dif
    // at `path` or from another. These two throw Error.
    std::optional<scan::Texture> find(const std::string& material, const std::string& path,
                                      const std::vector<Dependency>& dependencies);
    image::Image read(const scan::Texture& texture) { return scan::read_pixels(files(), texture).image; }

    // What was found may lie in an archive, and must be read through this.
    FileView& files() { return tribes2_.files(); }

private:
    scan::GameSearch tribes2_;
    std::string root_;
    std::vector<std::string> folders_;
};

}  // namespace difbuild
