#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "scan/fixture.h"
#include "scan/lod_set.h"
#include "scan/textures.h"
#include "support/program.h"
#include "support/wine.h"

namespace difbuild::scan {
namespace {

using Paths = std::vector<std::string>;

struct Game : Tree {
    Game() { write("a/b/hut.map", ""); }

    TextureSearch search(const std::string& wad_key = {}) { return {disk, {"a/b/hut.map", "a/b", wad_key}}; }
    std::string why_missing(const std::string& name) {
        TextureSearch textures = search();
        return textures.describe_missing(textures.find(name));
    }
};

TEST_CASE_FIXTURE(Game, "the nearest folder wins, then PNG, whatever the case") {
    paint("a/b/Wall.JPG", 4);
    paint("a/wall.png");
    paint("a/roof.png");
    paint("a/roof.jpg");
    const Texture wall = search().find("WALL");
    CHECK(wall.lookup.path == "a/b/Wall.JPG");
    CHECK(wall.lookup.tried == Paths{"a/b/WALL.png"});
    CHECK(wall.size == image::Size{4, 4});
    CHECK(search().find("roof").lookup.path == "a/roof.png");
    CHECK(!TextureSearch(disk, {"a/b/hut.map", "a/b", "", false}).find("roof").lookup.path);
}

TEST_CASE_FIXTURE(Game, "the wad's name and a name's folders are peeled off in turn") {
    paint("a/b/Stone/Set/tile.png");
    CHECK(search("\\art\\stone.v2.wad;b.wad").find("set\\tile").lookup.path == "a/b/Stone/Set/tile.png");
    CHECK(search("stone").find("set/x").lookup.tried ==
          Paths{"a/b/stone/set/x.png", "a/b/stone/set/x.jpg", "a/b/stone/x.png", "a/b/stone/x.jpg",
                "a/b/x.png", "a/b/x.jpg", "a/x.png", "a/x.jpg"});
}

TEST_CASE_FIXTURE(Game, "the root is searched only as the start, and map2dif knows no root") {
    paint("top.png");
    CHECK(!search().find("top").lookup.path);
    CHECK(TextureSearch(disk, {"hut.map", ""}).find("top").lookup.path == "top.png");
    CHECK(
        TextureSearch(disk, {absolute_path("a\\b/hut.map"), absolute_path("a/b")}).find("top").lookup.path ==
        absolute_path("top.png"));
}

TEST_CASE_FIXTURE(Game, "no name from a map leads out of the project") {
    paint("../secret.png");
    write("../secret.wad", test::wad_with("secret", 16));
    TextureSearch textures = search("../../../secret.wad;" + outer / "secret.wad");
    for (const std::string& name : Paths{"../../../secret", "..\\..\\..\\secret", outer / "secret"}) {
        const Lookup lookup = textures.find(name).lookup;
        CHECK(!lookup.path);
        for (const std::string& path : lookup.tried) CHECK(is_within(normal_path(path), "a"));
    }
}

TEST_CASE_FIXTURE(Game, "a texture with no image is taken from a wad") {
    write("wads/One.wad", test::wad_with("first", 16));
    write("a/two.wad", test::wad_with("second", 32, 2));
    write("a/b/hut.wad", test::wad_with("third", 64));
    TextureSearch textures = search("../../wads/one.wad; C:\\art\\two.wad;gone.wad");
    const Texture first = textures.find("FIRST");
    CHECK(first.lookup.path == "wads/One.wad");
    CHECK(read_pixels(disk, first).image.pixels[2] == 30);
    CHECK(textures.find("second").size.width == 32);
    CHECK(read_pixels(disk, textures.find("second")).lacks_palette);
    CHECK(textures.find("third").size.width == 64);
    REQUIRE(textures.wads().size() == 4);
    CHECK(!textures.wads()[2].path);

    write("gfx/palette.lmp", Bytes(768, '\7'));
    DiskView later(*root_disk);
    CHECK(read_pixels(later, textures.find("second")).image.pixels[0] == 7);
}

TEST_CASE_FIXTURE(Game, "a missing texture is explained") {
    for (const char* path : {"a/plaster.png", "top.png", "../above.png", "a/old.tga", "art/stone/moss.jpg"})
        paint(path);
    CHECK(why_missing("plastre") ==
          "texture 'plastre' was not found: no plastre.png or .jpg in a/b, a; did you mean 'plaster'?");
    CHECK(why_missing("top").ends_with("top.png lies in the root, where the game never looks; move it to a"));
    CHECK(why_missing("above").find("../above.png lies above the root") != std::string::npos);
    CHECK(why_missing("old").ends_with("save a/old.tga as .png or .jpg"));

    CHECK(why_missing("Stone/moss").find("art/stone/moss.jpg is off the search") != std::string::npos);
    CHECK(why_missing("Stone/moss").find("--textures art or") != std::string::npos);
    CHECK(why_missing("moss").find("--textures art/stone or") != std::string::npos);
}

TEST_CASE_FIXTURE(Game, "a damaged image is named") {
    write("a/wall.png", "not a picture");
    try {
        search().find("wall");
        FAIL("no error");
    } catch (const Error& error) {
        CHECK(error.diagnostic().file == "a/wall.png");
    }
}

TEST_CASE_FIXTURE(Game, "a set is found from any member, even an absent one") {
    for (const char* path : {"a/cot_3.map", "a/Cot_0.MAP", "a/cot_x.map", "a/cot_10.map"}) write(path, "");
    CHECK(lod_members(disk, "a/cot_7.map") == Paths{"a/Cot_0.MAP", "a/cot_3.map"});
    CHECK(lod_members(disk, "a/cot_x.map") == Paths{"a/cot_x.map"});
    CHECK(set_name("a/cot_3.map") == "cot");
    CHECK(set_name("a/cot_10.map") == "cot_10");
}

TEST_CASE_FIXTURE(Game, "patterns survive a loop of links" *
                            test::NotUnderWine{"Wine shows a link of Linux's as a plain folder"}) {
    write("a/top.MAP", "");
    REQUIRE(test::run({outer.path(), {"ln", "-s", "..", "game/a/b/loop"}}).status == 0);
    CHECK(disk.match("A/**/*.map") == Paths{"a/b/hut.map", "a/top.MAP"});
}

}  // namespace
}  // namespace difbuild::scan
