// Seeds: tests/fuzz/seeds/materials.cs tests/fuzz/seeds/level.mat.json
#include "formats/materials/materials.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const char* path = input.starts_with('{') ? "level.mat.json" : "materials.cs";
    const std::vector<materials::Material> list = materials::read(path, input);
    expect(materials::read(path, materials::write(path, "owner", list)).size() <= list.size());
}
