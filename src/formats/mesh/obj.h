// Wavefront OBJ. tinyobjloader reads the materials. It does not read the faces, because it takes a number
// that it cannot parse for 0 without a word, and tells no face's line.
#pragma once

#include "formats/mesh/mesh.h"

namespace difbuild::mesh {

constexpr std::size_t max_face_corners = 1'024;
constexpr std::size_t max_libraries = 64;

// A face without a material gets one that is named after its group or object. Throws Error at the first
// mistake, since one bad vertex moves all that follow.
Mesh read_obj(std::string_view text, const Companions& companions, Diagnostics& diagnostics);

}  // namespace difbuild::mesh
