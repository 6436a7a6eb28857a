// glTF 2, as text or as a .glb, which are told apart by their content.
#pragma once

#include "formats/mesh/mesh.h"

namespace difbuild::mesh {

// Nodes and primitives, each counted as often as the scene places it.
constexpr std::size_t max_placements = 1'000'000;

// The triangles of the default scene, at rest, where its nodes put them. Throws Error.
Mesh read_gltf(ByteView bytes, const Companions& companions, Diagnostics& diagnostics);

}  // namespace difbuild::mesh
