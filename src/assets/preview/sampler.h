#pragma once

#include <algorithm>

#include "assets/preview/scene.h"

namespace difbuild::preview {

// A place in an image, or a step across it. The image spans 0 to 1 and repeats.
struct Uv {
    double u = 0;
    double v = 0;
};

inline std::uint8_t to_byte(double value) {
    return value > 0 ? static_cast<std::uint8_t>(std::min(value * 255 + 0.5, 255.0)) : 0;
}

Colour bilinear(const image::Image& image, Uv at);

// Filters an image with the help of its mip levels. The image must outlive the sampler.
class Sampler {
public:
    explicit Sampler(const image::Image& image);

    // The mean over a pixel's footprint, whose sides are `across` and `down`.
    Colour mean(Uv at, Uv across, Uv down) const;

private:
    const image::Image& level(std::size_t number) const {
        return number == 0 ? *image_ : smaller_[number - 1];
    }

    const image::Image* image_;
    std::vector<image::Image> smaller_;
};

}  // namespace difbuild::preview
