// Seeds: examples/meshes/**/*.glb tests/fuzz/seeds/*.gltf
#include "formats/mesh/gltf.h"
#include "fuzz.h"

// The input stands for each external buffer too.
void difbuild::fuzz(ByteView input) {
    Diagnostics diagnostics;
    const mesh::Mesh read = mesh::read_gltf(
        input, [&](std::string_view, const std::string&) { return std::optional(input); }, diagnostics);
    for (const mesh::Triangle& triangle : read.triangles) expect(triangle.material < read.materials.size());
}
