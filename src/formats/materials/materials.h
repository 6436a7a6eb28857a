// The files in which OpenMBU and Torque 3D define materials: the script materials.cs, which is read as data
// and never run, and OpenMBU's NAME.mat.json.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::materials {

constexpr std::size_t max_file_size = std::size_t{16} << 20;

// Images are named as in the file: from the game's root, or with "./" or "~/", and mostly without extension.
struct Material {
    std::string map_to;        // The texture's name in a .dif.
    std::string base_texture;  // Empty if it has none.
    std::vector<std::string> other_images;
};

bool is_materials_file(std::string_view path);

// The path tells the kind. Materials that map no texture are left out. Throws Error.
std::vector<Material> read(std::string_view path, std::string_view text);
// Of each only the base texture. The games' names for materials are global, so they are made from `owner`.
Bytes write(std::string_view path, std::string_view owner, std::span<const Material> materials);

}  // namespace difbuild::materials
