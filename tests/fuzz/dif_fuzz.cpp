// Seeds: tests/fuzz/seeds/*.dif
#include "assets/preview/preview.h"
#include "compile/reduce/silhouette.h"
#include "formats/dif/limits.h"
#include "formats/dif/queries.h"
#include "fuzz.h"

// What the reader accepts, `inspect` and `preview` index without checking.
void difbuild::fuzz(ByteView input) {
    dif::File file = dif::read(input);
    dif::image_names(file);
    for (const dif::Interior& level : file.levels) {
        dif::is_solid(level, level.bounds.centre);
        dif::usage(level, level.version);
        if (level.min_pixels < 20) compile::reduce::silhouette_overlap(file.levels[0], level);
    }
    using enum preview::Show;
    for (const preview::Show show : {hulls, zones, textures})
        preview::render(file, {}, {.size = {8, 8}, .show = show});
    preview::to_glb(file, {});
    // No seed is of the newest version.
    for (dif::Interior& level : file.levels) level.version = 14;
    dif::read(dif::write(file));
}
