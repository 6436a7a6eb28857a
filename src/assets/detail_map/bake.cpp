#include "assets/detail_map/bake.h"

#include <algorithm>
#include <cmath>

#include "assets/detail_map/mip_chain.h"
#include "base/data/elementary.h"
#include "base/threads/parallel.h"
#include "formats/image/channel.h"

namespace difbuild::detail_map {
namespace {

using image::Image;
using image::Size;

constexpr int neutral = 128;
constexpr double centred_within =
    8;  // A shift of 3% of full brightness begins to show beside a plain surface.
constexpr std::size_t rows_per_task = 16;

enum class Edge : std::uint8_t { wrap, clamp };

// An image as seen from the pixel centres of another of a given size.
class Sampler {
public:
    Sampler(const Image& image, Scale scale, Size size, Edge edge) {
        const double texels =
            std::max(image.width * scale[0] / size.width, image.height * scale[1] / size.height);
        if (texels <= 1) {
            add_level(image, 1, scale, size, edge);
            return;
        }
        chain_ = mip_chain(image);
        const double level = std::min(elementary::log2(texels), static_cast<double>(chain_.size() - 1));
        const auto finer = static_cast<std::size_t>(level);
        // In 256ths, so that the last bit of a library's log2 cannot change the output.
        const float blend = std::round((level - finer) * 256) / 256;
        add_level(chain_[finer], 1 - blend, scale, size, edge);
        if (blend > 0) add_level(chain_[finer + 1], blend, scale, size, edge);
    }

    // Four values for each pixel; the last is 0 if the image has no alpha.
    std::vector<float> row(std::size_t y) const {
        std::vector<float> values(levels_[0].across.size() * 4);
        for (const Level& level : levels_) {
            const std::size_t channels = level.image->channels;
            const Tap& down = level.down[y];
            const std::uint8_t* top = &level.image->pixels[down.first * level.image->width * channels];
            const std::uint8_t* bottom = &level.image->pixels[down.second * level.image->width * channels];
            float* value = values.data();
            for (const Tap& tap : level.across) {
                for (std::size_t c = 0; c < channels; ++c) {
                    const std::size_t left = tap.first * channels + c;
                    const std::size_t right = tap.second * channels + c;
                    value[c] += level.weight * down.mix(tap.mix(top[left], top[right]),
                                                        tap.mix(bottom[left], bottom[right]));
                }
                value += 4;
            }
        }
        return values;
    }

private:
    struct Tap {
        std::size_t first = 0;
        std::size_t second = 0;
        float share = 0;  // Of the second.
        float mix(float a, float b) const { return a + (b - a) * share; }
    };
    struct Level {
        const Image* image = nullptr;
        float weight = 0;
        std::vector<Tap> across;
        std::vector<Tap> down;
    };

    static std::vector<Tap> taps(std::int64_t texels, double repeats, std::uint32_t pixels, Edge edge) {
        const auto inside = [&](std::int64_t texel) -> std::size_t {
            return edge == Edge::wrap ? (texel + texels) % texels
                                      : std::clamp<std::int64_t>(texel, 0, texels - 1);
        };
        std::vector<Tap> result(pixels);
        for (std::uint32_t i = 0; i < pixels; ++i) {
            const double at = (i + 0.5) * repeats * texels / pixels - 0.5;
            const auto first = static_cast<std::int64_t>(std::floor(at));
            result[i] = {inside(first), inside(first + 1), static_cast<float>(at - first)};
        }
        return result;
    }

    void add_level(const Image& image, float weight, Scale scale, Size size, Edge edge) {
        levels_.push_back({&image, weight, taps(image.width, scale[0], size.width, edge),
                           taps(image.height, scale[1], size.height, edge)});
    }

    MipChain chain_;
    std::vector<Level> levels_;
};

using Histogram = std::array<std::int64_t, 256>;

Histogram histogram(const Image& image, std::size_t channel) {
    Histogram counts{};
    for (std::size_t i = channel; i < image.pixels.size(); i += image.channels) ++counts[image.pixels[i]];
    return counts;
}

double shifted_mean(const Histogram& counts, int shift) {
    double sum = 0;
    double total = 0;
    for (int value = 0; value < 256; ++value) {
        sum += counts[value] * std::clamp(value + shift, 0, 255);
        total += counts[value];
    }
    return sum / total;
}

}  // namespace

Image bake(const Image& colour, const Image& detail, Scale scale, Size size) {
    image::check_size(size);
    const Sampler colours(colour, {1, 1}, size, Edge::wrap);
    const Sampler details(detail, scale, size, Edge::wrap);
    const std::size_t channels = colour.channels;
    Image result{size.width, size.height, colour.channels,
                 std::vector<std::uint8_t>(channels * size.width * size.height)};
    parallel_for(size.height, rows_per_task, [&](std::size_t y) {
        const std::vector<float> base = colours.row(y);
        const std::vector<float> added = details.row(y);
        std::uint8_t* out = &result.pixels[y * size.width * channels];
        for (std::size_t i = 0; i < base.size(); i += 4) {
            for (std::size_t c = 0; c < 3; ++c) *out++ = image::to_byte(base[i + c] + added[i + c] - neutral);
            if (channels == 4) *out++ = image::to_byte(base[i + 3]);
        }
    });
    return result;
}

Image lit(const Image& baked, const Image* shadow, std::array<std::uint8_t, 3> vertex_light) {
    const Image black{1, 1, 3, {0, 0, 0}};
    const Sampler shadows(shadow != nullptr ? *shadow : black, {1, 1}, {baked.width, baked.height},
                          Edge::clamp);
    Image result = baked;
    parallel_for(baked.height, rows_per_task, [&](std::size_t y) {
        const std::vector<float> row = shadows.row(y);
        for (std::size_t x = 0; x < baked.width; ++x) {
            std::uint8_t* pixel = &result.pixels[(y * baked.width + x) * baked.channels];
            for (std::size_t c = 0; c < 3; ++c) {
                pixel[c] =
                    image::to_byte(2 * std::min(row[x * 4 + c] + vertex_light[c], 255.0F) * pixel[c] / 255);
            }
        }
    });
    return result;
}

std::array<double, 3> mean_colour(const Image& image) {
    std::array<double, 3> mean{};
    for (std::size_t c = 0; c < 3; ++c) mean[c] = shifted_mean(histogram(image, c), 0);
    return mean;
}

bool is_centred(const Image& detail) {
    const std::array<double, 3> mean = mean_colour(detail);
    return std::all_of(mean.begin(), mean.end(),
                       [](double m) { return std::abs(m - neutral) <= centred_within; });
}

Image recentred(Image detail) {
    for (std::size_t c = 0; c < 3; ++c) {
        // Clamping eats into a shift, so the right one is searched for.
        const Histogram counts = histogram(detail, c);
        int best = 0;
        for (int shift = -255; shift <= 255; ++shift) {
            if (std::abs(shifted_mean(counts, shift) - neutral) <
                std::abs(shifted_mean(counts, best) - neutral)) {
                best = shift;
            }
        }
        for (std::size_t i = c; i < detail.pixels.size(); i += detail.channels) {
            detail.pixels[i] = std::clamp(detail.pixels[i] + best, 0, 255);
        }
    }
    return detail;
}

}  // namespace difbuild::detail_map
