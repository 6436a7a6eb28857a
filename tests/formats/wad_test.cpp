#include "formats/wad/wad.h"

#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/samples.h"

namespace difbuild::wad {
namespace {

TEST_CASE("a WAD3 texture has its own colours") {
    const Bytes bytes = test::wad_with("Brick", 16);
    const std::vector<Texture> textures = read(bytes);
    REQUIRE(textures.size() == 1);
    CHECK(textures[0].name == "Brick");
    CHECK(to_image(textures[0]).pixels == test::flat_image(16, 16, {10, 20, 30}).pixels);
}

TEST_CASE("a WAD2 texture takes the wad's palette entry") {
    Bytes bytes = test::wad_with("brick", 16, 2);
    CHECK(read(bytes)[0].palette.empty());
    bytes[4] = 2;
    append(bytes,
           std::array{static_cast<std::uint32_t>(bytes.size()) + 32, 768U, 768U, 0x40U, 0U, 0U, 0U, 0U});
    bytes += Bytes(768, '\x55');
    CHECK(to_image(read(bytes)[0]).pixels[0] == 0x55);
}

TEST_CASE("a cut-off wad, or another kind, is an error") {
    const Bytes bytes = test::wad_with("brick", 16);
    for (std::size_t size = 0; size < bytes.size(); size += 5)
        CHECK_THROWS_AS(read(bytes.substr(0, size)), Error);
    CHECK_THROWS_WITH(read("IWAD" + bytes.substr(4)), doctest::Contains("not a WAD2 or WAD3"));
}

TEST_CASE("real wads give all their textures") {
    const auto folder = test::shared_path("corpus/quake");
    if (!folder) return;
    CHECK(read(read_file(*folder + "/librequake/texture-wads/lq_mayan.wad")).size() == 96);
    const Bytes half_life = read_file(*folder + "/ericw/textures/hl/hl_currents.wad");
    CHECK(read(half_life).size() == 6);
    CHECK(read(half_life)[0].palette.size() == palette_size);
}

}  // namespace
}  // namespace difbuild::wad
