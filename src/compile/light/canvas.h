// A sheet before it is drawn and encoded.
#pragma once

#include "base/data/hash.h"
#include "compile/light/lightmap.h"
#include "formats/dif/dif.h"
#include "formats/image/image.h"

namespace difbuild::compile::baking {

class Canvas {
public:
    struct Patch {
        dif::Rectangle at;
        std::span<const Rgb> lumels;  // As a Lightmap has them.
    };

    Canvas() = default;
    // There is at least one patch.
    Canvas(image::Size size, std::vector<Patch> patches);

    // Canvases with one key give one PNG. All of one size and one colour have the same.
    Hash key() const;
    Bytes png() const;

private:
    image::Size size_;
    Rgb background_{};
    std::vector<Patch> patches_;  // Those that the background does not stand for.
};

}  // namespace difbuild::compile::baking
