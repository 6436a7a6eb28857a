// The 3D GameStudio (A6) script that applies detail maps at run time. It goes with the unbaked colour maps.
#pragma once

#include <span>
#include <string>

#include "assets/detail_map/bake.h"

namespace difbuild::detail_map {

struct Material {
    std::string name;         // That of the level's texture, which is how the engine applies it.
    std::string detail_file;  // Without a folder. A .dds is taken to bring its own mip levels.
    Scale scale{8, 8};
};

// Throws Error for a name that the script's language cannot hold.
std::string material_script(std::span<const Material> materials);

}  // namespace difbuild::detail_map
