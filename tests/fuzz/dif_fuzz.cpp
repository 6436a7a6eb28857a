// Seeds: tests/**/*.dif examples/**/*.dif
#include "assets/preview/preview.h"
#include "formats/dif/limits.h"
#include "formats/dif/queries.h"
#include "fuzz.h"

// What the reader accepts, `inspect` and `preview` index without checking.
void difbuild::fuzz(ByteView input) {
    const dif::File file = dif::read(input);
    dif::image_names(file);
    for (const dif::Interior& level : file.levels) {
        dif::is_solid(level, level.bounds.centre);
        dif::usage(level, level.version);
    }
    using enum preview::Show;
    for (const preview::Show show : {hulls, zones, textures})
        preview::render(file, {}, {.size = {8, 8}, .show = show});
    preview::to_glb(file, {});
}
