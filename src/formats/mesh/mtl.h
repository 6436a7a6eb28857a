// The materials of an OBJ file. Only the diffuse image matters to an interior.
#pragma once

#include <map>

#include "formats/mesh/mesh.h"

namespace difbuild::mesh {

struct DiffuseMap {
    std::string image;  // Empty if the material has none.
    // Texture coordinates are scaled and then moved, while `v` still grows upwards.
    Uv scale{1, 1};
    Uv offset;
};

// By the materials' names. Throws Error if there are more than max_materials.
std::map<std::string, DiffuseMap> read_mtl(std::string_view text);

}  // namespace difbuild::mesh
