// Opens a .gltf or a .glb with tinygltf, after checking what that library would trust.
#pragma once

#include "formats/mesh/mesh.h"

namespace tinygltf {
class Model;
}

namespace difbuild::mesh {

constexpr std::uint64_t max_buffer_bytes = std::uint64_t{1} << 30;

// Buffers are loaded. An image in a data URI is kept as its file's bytes, and no other image is read. Throws
// Error.
void open_gltf(ByteView bytes, const Companions& companions, tinygltf::Model& model);

// With each %XX as its byte.
std::string path_of_uri(std::string_view uri);

}  // namespace difbuild::mesh
