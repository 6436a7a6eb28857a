#pragma once

#include "engine/stage.h"
#include "formats/map/map.h"

namespace difbuild::stages {

// An .obj, a .gltf or a .glb, as a map whose world is one mesh. The files that it names become dependencies.
// Throws Error.
map::Map read_mesh(Stage& stage, const std::string& path, ByteView bytes, Diagnostics& diagnostics);

}  // namespace difbuild::stages
