#include "formats/scenery/scenery.h"

#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"
#include "support/scenery.h"

namespace difbuild::scenery {
namespace {

std::string listed(const std::vector<ImageName>& images) {
    std::string text;
    for (const ImageName& image : images) {
        text += image.name + (image.animated ? "*" : "");
        text += image.line > 0 ? ":" + std::to_string(image.line) + " " : " ";
    }
    return text;
}

TEST_CASE("a shape names its materials, and says which are animated") {
    for (const std::uint32_t version : {19U, 21U, 22U, 24U, 26U})
        CHECK(listed(read_shape(test::shape_with({"bark", "", "glow.ifl"}, version))) == "bark glow* ");
}

TEST_CASE("a shape that is cut off, of another version or over the limit is refused") {
    const Bytes shape = test::shape_with({"bark", "leaf"});
    for (std::size_t size = 0; size < shape.size(); ++size)
        CHECK_THROWS_AS(read_shape(shape.substr(0, size)), Error);
    CHECK_THROWS_WITH(read_shape(test::shape_with({"bark"}, 18)), doctest::Contains("version 19 to 26"));
    CHECK_THROWS_WITH(read_shape(test::shape_with(std::vector<std::string>(max_images + 1, "a"))),
                      doctest::Contains("limit of 4096 images"));
}

TEST_CASE("a terrain names the images of the layers that it uses") {
    Bytes terrain = test::terrain_with({"mod/grass", "", "Lush.Rock"});
    CHECK(listed(read_terrain(terrain)) == "mod/grass Lush.Rock ");
    CHECK_THROWS_AS(read_terrain(terrain.substr(0, terrain.size() - 1)), Error);
    terrain[0] = 7;
    CHECK(read_terrain(terrain).empty());
}

TEST_CASE("skies and animations list an image on each line, however the text was saved") {
    CHECK(listed(read_sky("\xEF\xBB\xBFsky front\r\n sky/up.png \r\n\r\nclouds")) ==
          "sky front:1 sky/up.png:2 clouds:4 ");
    CHECK(listed(read_animation("white.jpg 15\ngreen\t4\rblue")) == "white.jpg:1 green:2 blue:3 ");
    CHECK_THROWS_WITH(read_sky(std::string_view("u\0p\0", 4)), doctest::Contains("not plain text"));
    std::string many;
    for (std::size_t i = 0; i <= max_images; ++i) many += "a\n";
    CHECK_THROWS_WITH(read_animation(many), doctest::Contains("limit of 4096 images"));
}

}  // namespace
}  // namespace difbuild::scenery
