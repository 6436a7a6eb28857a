// Seeds: tests/**/*.wad
#include "formats/wad/wad.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    for (const wad::Texture& texture : wad::read(input)) {
        const image::Image picture = wad::to_image(texture);
        expect(picture.pixels.size() ==
               std::size_t{picture.channels} * texture.size.width * texture.size.height);
    }
}
