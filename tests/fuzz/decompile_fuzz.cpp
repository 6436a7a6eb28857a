// Seeds: tests/fuzz/seeds/*.dif
#include "assets/decompile/decompile.h"
#include "fuzz.h"

// Whatever the reader accepts becomes maps that read back whole, or is refused at a limit.
void difbuild::fuzz(ByteView input) {
    const dif::File file = dif::read(input);
    const auto image_size = [](const std::string& name) {
        return name.size() % 4 != 0 ? std::optional(image::Size{64, 128}) : std::nullopt;
    };
    Diagnostics losses;
    for (const map::Map& written : decompile::decompile(file, {image_size, 5'000'000}, losses).levels) {
        std::string text;
        try {
            text = decompile::to_text(written);
        } catch (const Error&) {
            expect(false);
        }
        Diagnostics diagnostics;
        const map::Map read = map::read(text, diagnostics);
        expect(!diagnostics.failed() && read.entities.size() == written.entities.size());
        for (std::size_t i = 0; i < read.entities.size(); ++i) {
            expect(read.entities[i].properties.size() == written.entities[i].properties.size());
            expect(read.entities[i].brushes.size() == written.entities[i].brushes.size());
        }
    }
}
