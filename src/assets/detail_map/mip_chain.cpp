#include "assets/detail_map/mip_chain.h"

#include <algorithm>
#include <array>
#include <bit>

#include "base/threads/parallel.h"
#include "formats/image/channel.h"

namespace difbuild::detail_map {
namespace {

using image::Image;

// Calls visit(source, share) for the source pixels under one of `to` pixels; the shares add up to `from`.
template <class Visit>
void for_each_covered(std::uint32_t pixel, std::uint32_t from, std::uint32_t to, const Visit& visit) {
    const std::uint32_t begin = pixel * from;
    const std::uint32_t end = begin + from;
    for (std::uint32_t source = begin / to; source * to < end; ++source) {
        visit(std::size_t{source}, std::min(end, (source + 1) * to) - std::max(begin, source * to));
    }
}

Image shrunk(const Image& image, std::uint32_t width, std::uint32_t height) {
    const std::size_t channels = image.channels;
    const std::size_t stride = image.width * channels;
    const double area = static_cast<double>(image.width) * image.height;
    Image result{width, height, image.channels, std::vector<std::uint8_t>(channels * width * height)};
    std::uint8_t* out = result.pixels.data();
    std::vector<std::uint32_t> columns;
    for (std::uint32_t y = 0; y < height; ++y) {
        columns.assign(stride, 0);
        for_each_covered(y, image.height, height, [&](std::size_t row, std::uint32_t share) {
            const std::uint8_t* source = &image.pixels[row * stride];
            std::uint32_t* sums = columns.data();
            for (std::size_t i = 0; i < stride; ++i) sums[i] += source[i] * share;
        });
        for (std::uint32_t x = 0; x < width; ++x) {
            std::array<std::int64_t, 4> sums{};
            for_each_covered(x, image.width, width, [&](std::size_t column, std::int64_t share) {
                for (std::size_t c = 0; c < channels; ++c) sums[c] += columns[column * channels + c] * share;
            });
            for (std::size_t c = 0; c < channels; ++c) *out++ = image::to_byte(sums[c] / area);
        }
    }
    return result;
}

}  // namespace

MipChain mip_chain(Image image) {
    MipChain levels(std::bit_width(std::max(image.width, image.height)));
    parallel_for(levels.size() - 1, 1, [&](std::size_t i) {
        levels[i + 1] =
            shrunk(image, std::max(1U, image.width >> (i + 1)), std::max(1U, image.height >> (i + 1)));
    });
    levels[0] = std::move(image);
    return levels;
}

}  // namespace difbuild::detail_map
