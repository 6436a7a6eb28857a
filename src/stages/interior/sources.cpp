#include "stages/interior/sources.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/csx/csx.h"

namespace difbuild::stages {

std::vector<map::Map> read_source(Stage& /*stage*/, const std::string& path, ByteView bytes,
                                  Diagnostics& diagnostics) {
    const std::string ending = lower(extension_of(path));
    if (ending == ".csx") return csx::read(bytes, diagnostics);

    if (ending == ".obj" || ending == ".gltf" || ending == ".glb")
        throw Error("a mesh cannot be read yet; export it as a .map");
    std::vector<map::Map> levels;
    levels.push_back(map::read(bytes, diagnostics));
    return levels;
}

}  // namespace difbuild::stages
