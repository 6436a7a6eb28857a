// Wavefront OBJ. tinyobjloader is not used for it or for its materials, because it tells no face's line, and
// it parses numbers with `pow`, which rounds differently on each system.
#pragma once

#include "formats/mesh/mesh.h"

namespace difbuild::mesh {

constexpr std::size_t max_face_corners = 1'024;
constexpr std::size_t max_libraries = 64;

// A face without a material gets one that is named after its group or object. Throws Error at the first
// mistake, since one bad vertex moves all that follow.
Mesh read_obj(std::string_view text, const Companions& companions, Diagnostics& diagnostics);

}  // namespace difbuild::mesh
