// The kinds of file that an interior is made from, told apart by the endings of their names.
#pragma once

#include "engine/stage.h"
#include "formats/map/plain_brushes.h"

namespace difbuild::stages {

// The file's detail levels, the finest first, each as a map. There is at least one. A file with an unknown
// ending is read as a .map. Throws Error.
std::vector<map::Map> read_source(Stage& stage, const std::string& path, ByteView bytes,
                                  Diagnostics& diagnostics, Recall<map::PlainFaces>* known = nullptr);

}  // namespace difbuild::stages
