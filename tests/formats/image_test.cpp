#include "formats/image/image.h"

#include <doctest/doctest.h>

#include <cstdlib>

#include "base/data/random.h"
#include "base/diagnostics/diagnostic.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::image {
namespace {

Bytes sample(const std::string& name) {
    return read_file(test::source_path("tests/formats/images/" + name));
}

Image noise(std::uint32_t channels) {
    Image image{13, 7, channels, std::vector<std::uint8_t>(13 * 7 * channels)};
    Random random(channels);
    for (std::uint8_t& value : image.pixels) value = random.below(256);
    return image;
}

// Every sample is 32x16, with one colour in its top left quarter and white in the rest.
void check_sample(const std::string& name, std::vector<int> corner) {
    CAPTURE(name);
    const Bytes bytes = sample(name);
    CHECK(read_size(bytes) == Size{32, 16});
    const Image image = read(bytes);
    REQUIRE(image.channels == corner.size());
    REQUIRE(image.pixels.size() == 32 * 16 * corner.size());
    for (std::size_t c = 0; c < corner.size(); ++c) {
        CHECK(std::abs(image.pixels[c] - corner[c]) <= 3);
        CHECK(image.pixels[image.pixels.size() - 1 - c] >= 252);
    }
}

TEST_CASE("images read the same however they were saved") {
    for (const char* name : {"palette.png", "16-bit.png", "interlaced.png", "progressive.jpg", "cmyk.jpg",
                             "palette.tga", "run-length.tga", "top-first.tga"}) {
        check_sample(name, {200, 100, 50});
    }
    for (const char* name : {"grey.png", "grey.jpg", "grey.tga"}) check_sample(name, {90, 90, 90});
    check_sample("grey-alpha.png", {90, 90, 90, 128});
    check_sample("palette-alpha.png", {200, 100, 50, 128});
}

TEST_CASE("PNG and TGA keep every pixel") {
    for (const std::uint32_t channels : {3, 4}) {
        const Image image = noise(channels);
        CHECK(read(write_png(image)).pixels == image.pixels);
        CHECK(read(write_tga(image)).pixels == image.pixels);
    }
}

TEST_CASE("JPEG keeps a flat colour and drops alpha") {
    const Image image = read(write_jpeg({8, 8, 4, std::vector<std::uint8_t>(256, 77)}, 90));
    CHECK(image.pixels == std::vector<std::uint8_t>(192, 77));
}

TEST_CASE("an image that lacks pixels is an error") {
    constexpr std::size_t after_pixels = 20;  // At most, in any of the formats.
    for (const Bytes& bytes : {write_png(noise(3)), write_jpeg(noise(3), 90), write_tga(noise(3))}) {
        for (std::size_t size = 0; size + after_pixels < bytes.size(); ++size) {
            CHECK_THROWS_AS(read(bytes.substr(0, size)), Error);
        }
    }
    CHECK_THROWS_AS(read_size("{\n\"classname\" \"worldspawn\"\n}\n"), Error);
}

TEST_CASE("a file that is cut short is told from one with data after its end") {
    for (const Bytes& bytes : {write_png(noise(3)), write_jpeg(noise(3), 90), sample("progressive.jpg")}) {
        CHECK_NOTHROW(check_ending(bytes));
        CHECK_NOTHROW(check_ending(bytes + "a camera's notes"));
        CHECK_THROWS_WITH(check_ending(bytes.substr(0, bytes.size() - 9)), doctest::Contains("cut off"));
    }
}

TEST_CASE("the size needs the header only, and a huge one is refused") {
    Bytes header = write_png(noise(3)).substr(0, 24);
    CHECK(read_size(header) == Size{13, 7});
    header[17] = 1;
    CHECK_THROWS_WITH(read(header), doctest::Contains("65549x7, over the limit"));
}

}  // namespace
}  // namespace difbuild::image
