#include "stages/interior/sources.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/csx/csx.h"
#include "stages/interior/mesh_source.h"

namespace difbuild::stages {

std::vector<map::Map> read_source(Stage& stage, const std::string& path, ByteView bytes,
                                  Diagnostics& diagnostics, Recall<map::PlainFaces>* known) {
    const std::string ending = lower(extension_of(path));
    if (ending == ".csx") return csx::read(bytes, diagnostics);

    const bool is_mesh = ending == ".obj" || ending == ".gltf" || ending == ".glb";
    std::vector<map::Map> levels;
    levels.push_back(is_mesh ? read_mesh(stage, path, bytes, diagnostics)
                             : map::read(bytes, diagnostics, known));
    return levels;
}

}  // namespace difbuild::stages
