#include "compile/light/canvas.h"

#include "formats/image/mosaic.h"

namespace difbuild::compile::baking {
namespace {

constexpr std::size_t border = lightmap_border;
// Lightmaps with fewer lumels than this, on average, are mostly border, and compress best as a mosaic.
constexpr std::size_t mosaic_lumels = 64;

// The arrays' own operator calls memcmp.
bool same(const Rgb& a, const Rgb& b) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

// The border repeats the edge.
void draw(const Canvas::Patch& patch, image::Image& sheet) {
    const auto [x, y, width, height] = patch.at;
    const std::size_t stride = 3 * std::size_t{sheet.width}, length = 3 * (width + 2 * border);
    std::uint8_t* const first = &sheet.pixels[y * stride + 3 * (x - border)];
    const bool even = patch.lumels.size() == 1;
    for (std::size_t row = 0; row < height; ++row) {
        std::uint8_t* out = first + row * stride;
        for (std::size_t column = 0; column < width + 2 * border; ++column, out += 3) {
            const std::size_t s = std::clamp(column, border, width + border - 1) - border;
            std::memcpy(out, patch.lumels[even ? 0 : row * width + s].data(), 3);
        }
    }
    std::uint8_t* const last = first + (height - 1) * stride;
    for (std::size_t i = 1; i <= border; ++i) {
        std::memcpy(first - i * stride, first, length);
        std::memcpy(last + i * stride, last, length);
    }
}

}  // namespace

Canvas::Canvas(image::Size size, std::vector<Patch> patches) : size_(size), patches_(std::move(patches)) {
    // Most lumels of most sheets have one colour, and with that between them too the PNG is tiny. This is
    // Boyer and Moore's vote, among the even patches.
    background_ = patches_.back().lumels[0];
    std::size_t lead = 0;
    for (const Patch& patch : patches_) {
        if (patch.lumels.size() > 1) continue;
        if (lead == 0) background_ = patch.lumels[0];
        lead = same(patch.lumels[0], background_) ? lead + 1 : lead - 1;
    }
    std::erase_if(patches_, [&](const Patch& patch) {
        return patch.lumels.size() == 1 && same(patch.lumels[0], background_);
    });
}

Hash Canvas::key() const {
    Bytes content;
    append(content, size_);
    append(content, background_);
    for (const Patch& patch : patches_) {
        append(content, std::array{patch.at.x, patch.at.y, patch.at.width, patch.at.height,
                                   static_cast<std::uint32_t>(patch.lumels.size())});
        content.append(reinterpret_cast<const char*>(patch.lumels.data()), patch.lumels.size_bytes());
    }
    return hash_of(content);
}

Bytes Canvas::png() const {
    const std::size_t stride = 3 * std::size_t{size_.width};
    image::Image sheet{size_.width, size_.height, 3, std::vector<std::uint8_t>(stride * size_.height)};
    for (std::size_t i = 0; i < stride; i += 3) std::memcpy(&sheet.pixels[i], background_.data(), 3);
    for (std::size_t y = 1; y < size_.height; ++y)
        std::memcpy(&sheet.pixels[y * stride], sheet.pixels.data(), stride);
    std::size_t lumels = 0;
    for (const Patch& patch : patches_) {
        draw(patch, sheet);
        lumels += std::size_t{patch.at.width} * patch.at.height;
    }
    return lumels < mosaic_lumels * patches_.size() ? image::write_mosaic_png(sheet)
                                                    : image::write_png(sheet);
}

}  // namespace difbuild::compile::baking
