#include "assets/preview/preview.h"

#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"
#include "base/threads/parallel.h"
#include "support/samples.h"

namespace difbuild::preview {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

// Adds a level square that faces up. One repeat of its texture covers 0 to 4 in x and y, top row at y = 4.
void add_square(dif::Interior& it, float low, float high, float z, std::uint16_t flags) {
    const auto first = static_cast<std::uint32_t>(it.points.size());
    it.points.insert(it.points.end(), {{low, low, z}, {low, high, z}, {high, low, z}, {high, high, z}});
    it.windings.insert(it.windings.end(), {first, first + 1, first + 2, first + 3});
    it.zoning.surfaces.push_back(it.surfaces.size());
    it.zoning.zones = {{.surfaces = {0, first / 4 + 1}}};
    it.surfaces.push_back(
        {.winding = {first, 4}, .plane = static_cast<dif::PlaneRef>(it.planes.size()), .flags = flags});
    it.planes.push_back({0, -z});
}

dif::File ground(std::uint16_t flags, Rgb lightmap) {
    dif::Interior it{
        .normals = {{0, 0, 1}}, .texgens = {{{0.25, 0, 0, 0}, {0, -0.25, 0, 0}}}, .materials = {"set/Tile"}};
    it.lighting.sheets = {{image::write_png(test::flat_image(4, 4, lightmap))}};
    add_square(it, 0, 4, 0, flags);
    return {.levels = {it}};
}

Rgb colour_at(const image::Image& image, std::size_t x, std::size_t y) {
    const std::uint8_t* p = &image.pixels.at((y * image.width + x) * image.channels);
    return {p[0], p[1], p[2]};
}

Textures white_tile() {
    return {{"tile", test::flat_image(8, 8, {255, 255, 255})}};
}

constexpr Settings from_above{.size = {40, 40}, .top_down = Frame{0, 0, 4, 4}, .exposure = 1};

TEST_CASE("indoors, a pixel is its texture times its lightmap, and north is up") {
    Textures textures = white_tile();
    std::fill_n(textures["tile"].pixels.begin(), 8 * 4 * 3, 0);
    const image::Image picture = render(ground(0, {200, 100, 50}), textures, from_above);
    CHECK(colour_at(picture, 20, 10) == Rgb{0, 0, 0});
    CHECK(colour_at(picture, 20, 30) == Rgb{200, 100, 50});
}

TEST_CASE("out of doors the sun is added, and casts shadows, unless a cut takes the roof away") {
    dif::File file = ground(dif::surface_outside_visible, {0, 0, 0});
    add_square(file.levels[0], 0, 2, 2, dif::surface_outside_visible);
    Settings settings = from_above;
    const image::Image picture = render(file, white_tile(), settings);
    const Rgb sunlit = colour_at(picture, 38, 38);
    const Rgb shaded = colour_at(picture, 25, 12);
    CHECK(shaded[0] > 50);
    CHECK(sunlit[0] > shaded[0] + 50);

    settings.cut = 1;
    CHECK(colour_at(render(file, white_tile(), settings), 25, 12) == sunlit);
    settings.daylight = 0;
    CHECK(colour_at(render(file, white_tile(), settings), 25, 12) == Rgb{0, 0, 0});
}

TEST_CASE(
    "an edge covers its share of a pixel, and a fine pattern blurs to its mean, doubled as in the engine") {
    Textures textures{{"tile", test::flat_image(512, 512)}};
    for (std::size_t i = 0; i < textures["tile"].pixels.size(); ++i)
        textures["tile"].pixels[i] = i / 3 % 2 * 200;
    const image::Image picture =
        render(ground(0, {255, 255, 255}), textures,
               {.size = {8, 8}, .top_down = Frame{-1.5, -4, 6.5, 4}, .transparent = true});
    CHECK(picture.pixels[3] == 0);
    CHECK(picture.pixels[7] == 128);
    CHECK(picture.pixels[11] == 255);
    CHECK(colour_at(picture, 3, 1) == Rgb{200, 200, 200});
}

TEST_CASE("the default view holds everything, and a face is not seen from behind") {
    const auto covered = [](const image::Image& picture, std::size_t margin) {
        std::size_t count = 0;
        for (std::size_t y = margin; y < 64 - margin; ++y) {
            for (std::size_t x = margin; x < 64 - margin; ++x)
                count += picture.pixels[(y * 64 + x) * 4 + 3] != 0;
        }
        return count;
    };
    const image::Image picture = render(ground(0, {}), {}, {.size = {64, 64}, .transparent = true});
    CHECK(covered(picture, 0) > 500);
    CHECK(covered(picture, 0) == covered(picture, 1));
    CHECK(covered(render(ground(0, {}), {}, {.size = {64, 64}, .elevation = -40, .transparent = true}), 0) ==
          0);
}

TEST_CASE("the picture does not depend on the number of threads") {
    const dif::File file = ground(dif::surface_outside_visible, {9, 9, 9});
    const Settings inside{.size = {64, 64}, .camera = Camera{{2, 2, 0.5}, {4, 3, 0}}};
    image::Image alone;
    with_threads(1, [&] { alone = render(file, white_tile(), inside); });
    CHECK(alone.pixels == render(file, white_tile(), inside).pixels);
}

TEST_CASE("settings that make no picture are refused") {
    const dif::File file = ground(0, {});
    CHECK_THROWS_WITH(render(file, {}, {.level = 1}), doctest::Contains("the file has 1 level"));
    CHECK_THROWS_AS(render(file, {}, {.camera = Camera{}}), Error);
    CHECK_THROWS_AS(render(file, {}, {.top_down = Frame{}}), Error);
    CHECK_THROWS_AS(render(file, {}, {.size = {100000, 1}}), Error);
}

TEST_CASE("a model holds its texture and its lightmap, and states its own length") {
    const dif::File file = ground(0, {1, 2, 3});
    const Bytes model = to_glb(file, white_tile());
    CHECK(model.starts_with("glTF"));
    CHECK(ByteReader(ByteView(model).substr(8)).read<std::uint32_t>() == model.size());
    CHECK(model.find(image::write_png(white_tile()["tile"])) != Bytes::npos);
    CHECK(model.find(file.levels[0].lighting.sheets[0].png) != Bytes::npos);
}

}  // namespace
}  // namespace difbuild::preview
