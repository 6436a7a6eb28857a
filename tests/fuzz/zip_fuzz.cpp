// Seeds: tests/fuzz/seeds/pack.vl2
#include "formats/zip/archive.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    const zip::Archive archive(input);
    if (const auto name = archive.find("textures/WALL.png"))
        expect(archive.read(*name).size() <= zip::max_entry_size);
}
