#include <doctest/doctest.h>

#include <cmath>

#include "assets/detail_map/bake.h"
#include "assets/detail_map/mip_chain.h"
#include "assets/detail_map/script.h"
#include "base/data/random.h"
#include "base/diagnostics/diagnostic.h"
#include "formats/dds/dds.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/samples.h"

namespace difbuild::detail_map {
namespace {

using image::Image;

Image grey(std::uint8_t value) {
    return test::flat_image(4, 4, {value, value, value});
}

Image noise(std::uint32_t width, std::uint32_t height, std::uint32_t channels = 3) {
    Image image{width, height, channels};
    Random random(width);
    for (std::uint32_t i = 0; i < width * height * channels; ++i) image.pixels.push_back(random.below(256));
    return image;
}

Image baked(std::uint8_t colour, std::uint8_t detail) {
    return bake(grey(colour), grey(detail), {8, 8}, {4, 4});
}

void check_pixel(const Image& image, std::size_t x, std::size_t y, std::array<int, 3> wanted) {
    for (std::size_t c = 0; c < 3; ++c)
        CHECK(std::abs(image.pixels[(y * image.width + x) * image.channels + c] - wanted[c]) <= 1);
}

std::size_t count_of(const std::string& text, std::string_view part) {
    std::size_t count = 0;
    for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST_CASE("detail is added signed, and clamped") {
    CHECK(baked(100, 128).pixels == grey(100).pixels);
    CHECK(baked(100, 200).pixels == grey(172).pixels);
    CHECK(baked(200, 255).pixels == grey(255).pixels);
    CHECK(baked(50, 0).pixels == grey(0).pixels);
}

TEST_CASE("mid-grey detail changes no pixel, and alpha is the texture's") {
    const Image texture = noise(13, 7, 4);
    CHECK(bake(texture, {1, 1, 4, {128, 128, 128, 7}}, {8, 8}, {13, 7}).pixels == texture.pixels);
}

TEST_CASE("at its own size times the scale, the detail map comes through whole") {
    const Image detail = noise(8, 4);
    const Image result = bake(grey(128), detail, {2, 3}, {16, 12});
    for (std::size_t i = 0; i < result.pixels.size(); ++i) {
        REQUIRE(result.pixels[i] == detail.pixels[i / 48 % 4 * 24 + i % 24]);
    }
}

TEST_CASE("the preview clamps the light and the baked colour before it multiplies them") {
    const auto light = [](const Image& image, std::uint8_t shadow, std::uint8_t vertex) {
        const Image map = grey(shadow);
        return lit(image, &map, {vertex, vertex, vertex});
    };
    check_pixel(light(grey(100), 100, 28), 0, 0, {100, 100, 100});
    check_pixel(light(grey(100), 64, 0), 0, 0, {50, 50, 50});
    check_pixel(light(grey(100), 200, 100), 0, 0, {200, 200, 200});
    check_pixel(light(baked(200, 255), 64, 0), 0, 0, {128, 128, 128});
}

TEST_CASE("a mip chain runs down to one pixel") {
    const MipChain square = mip_chain(noise(256, 256));
    CHECK(square.size() == 9);
    CHECK(dds::write(square, dds::Compression::none).size() == 349'652);
    CHECK(dds::write(square, dds::Compression::dxt1).size() == 43'832);

    const auto sizes = [](std::uint32_t width, std::uint32_t height) {
        std::string text;
        for (const Image& level : mip_chain(noise(width, height)))
            text += std::to_string(level.width) + 'x' + std::to_string(level.height) + ' ';
        return text;
    };
    CHECK(sizes(64, 256) == "64x256 32x128 16x64 8x32 4x16 2x8 1x4 1x2 1x1 ");
    CHECK(sizes(5, 3) == "5x3 2x1 1x1 ");
}

TEST_CASE("an odd size loses no row or column") {
    Image image = test::flat_image(5, 3);
    image.pixels[image.pixels.size() - 3] = 255;
    const MipChain chain = mip_chain(image);
    CHECK(chain[1].pixels == std::vector<std::uint8_t>{0, 0, 0, 34, 0, 0});
    CHECK(chain[2].pixels[0] == 17);
}

TEST_CASE("a DDS reads back, and a cut-off one is an error") {
    const Image image = noise(7, 5, 4);
    CHECK(dds::read(dds::write(mip_chain(image), dds::Compression::none)).pixels == image.pixels);
    for (const auto compression : {dds::Compression::none, dds::Compression::dxt1, dds::Compression::dxt5}) {
        const Bytes bytes = dds::write(std::array{test::flat_image(7, 5, {255, 130, 0})}, compression);
        check_pixel(dds::read(bytes), 6, 4, {255, 130, 0});
        for (std::size_t size = 0; size < bytes.size(); size += 3)
            CHECK_THROWS_AS(dds::read(bytes.substr(0, size)), Error);
    }
}

TEST_CASE("a DDS that claims a huge size is refused") {
    Bytes bytes = dds::write(std::array{grey(1)}, dds::Compression::dxt1);
    bytes.replace(12, 8, 8, '\x7F');
    CHECK_THROWS_WITH(dds::read(bytes), doctest::Contains("limit"));
}

TEST_CASE("a real detail map keeps its contrast for four levels, and fades out in nine") {
    const auto path = test::shared_path("corpus/torque/starter/demo/data/interiors/room/granite_detail2.jpg");
    if (!path) return;
    const MipChain chain = mip_chain(image::read(read_file(*path)));
    const std::array deviations{37.0, 35.6, 33.2, 30.2, 26.1, 17.5, 9.3, 5.6, 0.0};
    REQUIRE(chain.size() == deviations.size());
    for (std::size_t level = 0; level < chain.size(); ++level) {
        const std::vector<std::uint8_t>& pixels = chain[level].pixels;
        const double mean = mean_colour(chain[level])[1];
        double squares = 0;
        for (std::size_t i = 1; i < pixels.size(); i += 3) squares += (pixels[i] - mean) * (pixels[i] - mean);
        CHECK(std::abs(std::sqrt(squares * 3 / pixels.size()) - deviations[level]) < 0.2);
    }
    check_pixel(chain.back(), 0, 0, {66, 61, 54});
    CHECK_FALSE(is_centred(chain[0]));
    check_pixel(mip_chain(recentred(chain[0])).back(), 0, 0, {128, 128, 128});
}

TEST_CASE("real textures bake to the measured pixels") {
    const auto folder = test::shared_path("corpus/torque/rotc/textures");
    if (!folder) return;
    const Image detail = image::read(read_file(*folder + "/eth1/detail.grid.png"));
    const Image result = bake(image::read(read_file(*folder + "/eth3/rock.png")), detail, {8, 8}, {256, 256});
    CHECK(std::abs(mean_colour(detail)[1] - 149.5) <= 1);
    const std::array mean{75.9, 82.3, 83.3};
    for (std::size_t c = 0; c < 3; ++c) CHECK(std::abs(mean_colour(result)[c] - mean[c]) <= 1);
    check_pixel(result, 0, 0, {92, 99, 101});
    check_pixel(result, 1, 0, {61, 68, 70});
    check_pixel(result, 1, 1, {46, 54, 56});
    check_pixel(result, 101, 37, {78, 84, 83});
}

TEST_CASE("bottom-up, top-down and run-length TGA bake alike") {
    const Image detail = noise(5, 3);
    const auto from_tga = [&](bool top_first, bool run_length) {
        Bytes tga("\0\0\2\0\0\0\0\0\0\0\0\0\5\0\3\0\x18\0", 18);
        tga[2] = run_length ? 10 : 2;
        tga[17] = top_first ? 0x20 : 0;
        for (std::size_t i = 0; i < 15; ++i) {
            const std::uint8_t* pixel = &detail.pixels[((top_first ? i / 5 : 2 - i / 5) * 5 + i % 5) * 3];
            if (run_length && i % 3 == 0) tga += '\2';
            append(tga, std::array{pixel[2], pixel[1], pixel[0]});
        }
        return bake(grey(90), image::read(tga), {2, 2}, {16, 16}).pixels;
    };
    const auto wanted = bake(grey(90), detail, {2, 2}, {16, 16}).pixels;
    CHECK(from_tga(false, false) == wanted);
    CHECK(from_tga(true, false) == wanted);
    CHECK(from_tga(false, true) == wanted);
}

TEST_CASE("a script declares what its materials share once") {
    const std::string script = material_script(std::vector<Material>{
        {"checker1", "detail1.tga"}, {"wall", "DETAIL1.tga", {4, 2.5}}, {"floor", "grit.dds"}});
    CHECK(script.starts_with(
        "var d3d_automaterial=1;\n\nbmap b_detail1=<detail1.tga>;\nbmap b_detail2=<grit.dds>;\n"));
    CHECK(count_of(script, "function init_detail_mapping { bmap_to_mipmap(mtl.skin1); }") == 1);
    CHECK(count_of(script, "event=init_detail_mapping;") == 2);
    CHECK(count_of(script, "skin1=b_detail1;") == 2);
    CHECK(count_of(script, "ColorOp[2] = AddSigned;") == 3);
    CHECK(count_of(script, "{4.0,0.0,0.0,0.0, 0.0,2.5,0.0,0.0, 0.0,0.0,0.0,0.0, 0.0,0.0,0.0,0.0}") == 1);
    CHECK(count_of(material_script(std::vector<Material>{{"floor", "grit.dds"}}), "init_detail_mapping") ==
          0);
}

TEST_CASE("a name that would be code in the script is refused") {
    for (const char* name : {"", "1st", "a b", "a{}", "sixteen_letters_"}) {
        CHECK_THROWS_AS(material_script(std::vector<Material>{{name, "d.tga"}}), Error);
    }
    CHECK_THROWS_AS(material_script(std::vector<Material>{{"a", "d.tga>;exit"}}), Error);
}

}  // namespace
}  // namespace difbuild::detail_map
