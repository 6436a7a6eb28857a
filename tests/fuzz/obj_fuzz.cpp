// Seeds: examples/meshes/**/*.obj examples/meshes/**/*.mtl tests/fuzz/seeds/*.obj
#include "../compile/in_memory.h"
#include "formats/dif/dif.h"
#include "formats/mesh/mtl.h"
#include "fuzz.h"

// Both readers, and the compiler's way with whatever faces they let through.
void difbuild::fuzz(ByteView input) {
    for (const DirectRun::Output& output :
         test::compile_in_memory({std::string(input)}, {.ending = ".obj"}).outputs) {
        try {
            if (output.path == "a.dif") dif::read(output.bytes);
        } catch (const Error&) {
            expect(false);
        }
    }
    expect(mesh::read_mtl(input).size() <= mesh::max_materials + 1);
}
