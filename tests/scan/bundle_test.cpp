#include "scan/bundle.h"

#include <doctest/doctest.h>

#include "scan/shipping.h"
#include "support/wine.h"

namespace difbuild::scan {
namespace {

TEST_CASE_FIXTURE(Shipping, "a folder gives its interiors and just their textures, once each") {
    for (const char* path : {"d/Wall.png", "d/unused.png", "d/x/roof.jpg", "d/x/roof.alpha.jpg"}) paint(path);
    interior("d/x/hut.dif", {{"WALL", "d/Wall.png"}, {"roof", "d/x/roof.jpg"}});
    interior("d/y/barn.dif", {{"wall", "d/Wall.png"}});
    for (const char* path : {"d/x/hut.map", "m/a.mis", "dist/out/m/a.mis"}) write(path, "");
    CHECK(gather({"d", "**/*.mis"}) == Paths{"d/Wall.png", "d/x/hut.dif", "d/x/roof.alpha.jpg",
                                             "d/x/roof.jpg", "d/y/barn.dif", "m/a.mis"});
    CHECK(problems.empty());
}

TEST_CASE_FIXTURE(Shipping, "a texture that the game would not find moves to where its users look") {
    paint("art/set/tile.png");
    for (const char* path : {"d/i/x/a.dif", "d/i/y/b.dif", "mod/c.dif"})
        interior(path, {{"set/tile", "art/set/tile.png"}});
    CHECK(gather({"."}) == Paths{"d/i/tile.png", "d/i/x/a.dif", "d/i/y/b.dif", "mod/c.dif", "mod/tile.png"});
    CHECK(problems.empty());
}

TEST_CASE_FIXTURE(Shipping, "the measured PNG is packed, not the JPEG that the game would prefer") {
    paint("d/wall.png");
    paint("d/wall.jpg", 16);
    interior("d/hut.dif", {{"wall", "d/wall.png"}});
    CHECK(gather({"d"}) == Paths{"d/hut.dif", "d/wall.png"});
    gather({"d", "d/*.jpg"});
    CHECK(said("this interior uses d/wall.png, but would be drawn with d/wall.jpg"));
}

TEST_CASE_FIXTURE(Shipping, "two images of one name are an error only where the game would confuse them") {
    paint("d/x/tile.png");
    paint("d/y/tile.png", 16);
    interior("d/x/a.dif", {{"tile", "d/x/tile.png"}});
    interior("d/y/b.dif", {{"tile", "d/y/tile.png"}});
    gather({"d"});
    CHECK(problems.empty());
    interior("d/c.dif", {{"x/tile", "d/x/tile.png"}, {"y/tile", "d/y/tile.png"}});
    gather({"d/c.dif"});
    CHECK(said("d/c.dif: error: the game would confuse two images named 'tile'"));
}

TEST_CASE_FIXTURE(Shipping, "a texture that lives in a wad is extracted") {
    write("wads/a.wad", test::wad_with("BRICK", 16));
    interior("d/hut.dif", {{"a/brick", "wads/a.wad"}});
    REQUIRE(gather({"d"}) == Paths{"d/brick.png", "d/hut.dif"});
    CHECK(image::read(files[0].bytes).pixels == test::flat_image(16, 16, {10, 20, 30}).pixels);
}

TEST_CASE_FIXTURE(Shipping, "someone else's interior takes the image that the game finds") {
    paint("d/wall.jpg");
    paint("../secret.png");
    interior("d/x/hut.dif", {{"wall"}, {"../../../secret"}});
    CHECK(gather({"d"}) == Paths{"d/wall.jpg", "d/x/hut.dif"});
    CHECK(said("texture 'secret' was not found"));
}

TEST_CASE_FIXTURE(Shipping,
                  "names that would not unpack as they are, and entries that give nothing, are errors" *
                      test::NotUnderWine{"Windows allows no such names"}) {
    write("a.wad", test::wad_with("c:evil", 16));
    interior("d/hut.dif", {{"c:evil", "a.wad"}});
    write("m/..\\up.mis", "");
    write("m/a.mis", "one");
    write("m/A.mis", "two");
    CHECK(gather({"d", "m/*.mis", "../x", "nothing"}) == Paths{"d/hut.dif", "m/A.mis"});
    for (const char* text :
         {"'d/c:evil.png' cannot be unpacked", "up.mis' cannot be unpacked", "the game ignores case",
          "'../x' is outside the project", "'nothing' matches no file"}) {
        CHECK_MESSAGE(said(text), problems);
    }
}

}  // namespace
}  // namespace difbuild::scan
