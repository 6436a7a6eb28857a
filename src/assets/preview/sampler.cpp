#include "assets/preview/sampler.h"

#include <algorithm>
#include <cmath>

namespace difbuild::preview {
namespace {

// Along a stretched footprint. Keeps floors sharp into the distance.
constexpr double max_taps = 6;

struct Neighbours {
    std::size_t first = 0;
    std::size_t second = 0;
    double second_share = 0;
};

Neighbours neighbours(double at, std::uint32_t size) {
    if (!(std::abs(at) < 1e9)) return {};  // A texture scale of 0 leaves infinities in real files.
    const double texel = (at - std::floor(at)) * size + 0.5;
    const auto second = static_cast<std::size_t>(texel);
    return {second == 0 ? size - 1 : second - 1, second == size ? 0 : second,
            texel - static_cast<double>(second)};
}

image::Image halved(const image::Image& image) {
    image::Image half{(image.width + 1) / 2, (image.height + 1) / 2, 3};
    half.pixels.reserve(std::size_t{half.width} * half.height * 3);
    for (std::uint32_t y = 0; y < half.height; ++y) {
        for (std::uint32_t x = 0; x < half.width; ++x) {
            const Colour mean = bilinear(image, {(x + 0.5) / half.width, (y + 0.5) / half.height});
            for (const double value : {mean.x, mean.y, mean.z}) half.pixels.push_back(to_byte(value));
        }
    }
    return half;
}

}  // namespace

Colour bilinear(const image::Image& image, Uv at) {
    const Neighbours x = neighbours(at.u, image.width);
    const Neighbours y = neighbours(at.v, image.height);
    const auto texel = [&](std::size_t column, std::size_t row) {
        const std::uint8_t* p = &image.pixels[(row * image.width + column) * image.channels];
        return Colour{static_cast<double>(p[0]), static_cast<double>(p[1]), static_cast<double>(p[2])};
    };
    const auto along = [&](std::size_t row) {
        return texel(x.first, row) * (1 - x.second_share) + texel(x.second, row) * x.second_share;
    };
    return (along(y.first) * (1 - y.second_share) + along(y.second) * y.second_share) * (1.0 / 255);
}

Sampler::Sampler(const image::Image& image) : image_(&image) {
    while (level(smaller_.size()).width > 1 || level(smaller_.size()).height > 1) {
        smaller_.push_back(halved(level(smaller_.size())));
    }
}

Colour Sampler::mean(Uv at, Uv across, Uv down) const {
    const auto texels = [&](Uv step) {
        return length(Vec3{step.u * image_->width, step.v * image_->height, 0});
    };
    if (texels(across) < texels(down)) std::swap(across, down);
    const double longer = texels(across);
    if (!(longer < 1e9)) return bilinear(level(smaller_.size()), {});
    const int taps =
        static_cast<int>(std::clamp(std::ceil(longer / std::max(texels(down), 1.0)), 1.0, max_taps));

    // Between the two copies whose texels are nearest in size to a tap.
    int exponent = 0;
    const double coarser_share = 2 * std::frexp(std::max(longer / taps, 1.0), &exponent) - 1;
    const image::Image& finer = level(std::min<std::size_t>(exponent - 1, smaller_.size()));
    const image::Image& coarser = level(std::min<std::size_t>(exponent, smaller_.size()));
    Colour sum{};
    for (int tap = 0; tap < taps; ++tap) {
        const double offset = (tap + 0.5) / taps - 0.5;
        const Uv place{at.u + across.u * offset, at.v + across.v * offset};
        sum += bilinear(finer, place) * (1 - coarser_share);
        if (coarser_share > 0) sum += bilinear(coarser, place) * coarser_share;
    }
    return sum * (1.0 / taps);
}

}  // namespace difbuild::preview
