// Inputs whose meaning depends on the files around them, in both programs.
#include "game.h"
#include "support/example.h"

namespace difbuild::test {
namespace {

struct Yard : Example {
    Yard() { write("data/wood.png", png(16)); }

    void write_crates(const std::string& second_texture, int shift = 0) const {
        write("data/crates.map", entity_text("worldspawn", {},
                                             box_brush({0, 0, 0}, {32, 32, 32}, "wood", shift) +
                                                 box_brush({64, 0, 0}, {96, 32, 32}, second_texture)));
    }
    Run map2dif(Words arguments) const {
        arguments.insert(arguments.begin(), program_path("map2dif"));
        return run({path(), arguments});
    }
};

TEST_CASE_FIXTURE(Yard, "an image named like a tool texture counts from when it appears until it goes") {
    write_crates("clip");
    build();
    const Bytes clipped = read("data/crates.dif");
    CHECK(map2dif({"data/crates.map"}).says("6 surfaces"));
    CHECK((read("data/crates.dif") == clipped));

    write("data/CLIP.png", png(16));
    CHECK(build().outputs() == "data/crates.dif");
    check_equals_clean_build(*this);
    CHECK(map2dif({"data/crates.map"}).says("12 surfaces"));
    write("data/CLIP.png", png(32));
    CHECK(build().stages() == "link textures");

    remove("data/CLIP.png");
    CHECK(build().stages().empty());
    CHECK((read("data/crates.dif") == clipped));
    write_crates("clip", 8);
    CHECK(build().stages() == "link parse");
}

TEST_CASE_FIXTURE(Yard, "a texture that is named with its extension gives the same file") {
    write_crates("wood");
    build();
    write_crates("wood.png");
    const Run result = build();
    CHECK(result.stages() == "parse");
    CHECK(result.outputs().empty());
}

TEST_CASE_FIXTURE(Yard,
                  "special/NULL is hidden, but map2dif draws it as the original does until told not to") {
    write("data/special/NULL.png", png(16));
    write_crates("special/NULL");
    build();
    const Bytes hidden = read("data/crates.dif");
    const Run original = map2dif({"data/crates.map"});
    CHECK(original.says("12 surfaces"));
    CHECK(original.says("warning: special/NULL is drawn"));
    CHECK(map2dif({"--quirks", "MEND", "data/crates.map"}).says("6 surfaces"));
    CHECK((read("data/crates.dif") == hidden));
}

TEST_CASE_FIXTURE(Yard,
                  "two unrelated maps with numbers in their names get one warning, and can be built apart") {
    write("data/level_1.map", crate_map("wood"));
    write("data/level_2.map", crate_map("wood", 512));
    const Run result = difbuild_json(*this);
    CHECK(result.outputs() == "data/level.dif");
    REQUIRE(result.events("diagnostic").size() == 1);
    CHECK(result.says("both have detail_number 0"));
    CHECK(result.says("lod-sets"));
    difbuild(*this, {"clean"});

    const std::string apart = "data/level_1.dif data/level_2.dif";
    SUBCASE("on the command line") {
        CHECK(build({"--no-lod-sets"}).outputs() == apart);
    }
    SUBCASE("in the manifest") {
        write("difbuild.yaml", "options: {lod-sets: false}");
        CHECK(build().outputs() == apart);
    }
    SUBCASE("in an entry that names one of them") {
        write("difbuild.yaml", "interiors: [{maps: data/level_2.map, lod-sets: false}]");
        CHECK(build().outputs() == "data/level_2.dif");
    }
}

TEST_CASE_FIXTURE(
    Yard, "other programs' .map files are skipped with one note, unless they are named or were built") {
    const std::string source_map = R"({"version":3,"sources":["app.ts"],"mappings":"AAAA"})";
    write_crates("wood");
    write("web/app.js.map", source_map);
    write("data/._crates.map", Bytes("\0\5\26\7\0\2\0\0Mac OS X", 16));
    Run result = difbuild_json(*this);
    CHECK(result.status == 0);
    CHECK(result.outputs() == "data/crates.dif");
    REQUIRE(result.events("diagnostic").size() == 1);
    CHECK(result.events("diagnostic").at(0)["severity"] == "note");
    CHECK(result.says("like 1 other file"));

    check_fails(difbuild(*this, {"web/app.js.map"}), "web/app.js.map:1: error: this is not a brush map");
    write("data/crates.map", source_map);
    check_fails(difbuild(*this), "data/crates.map:1: error: this is not a brush map");
    write("difbuild.yaml", "interiors: [{maps: web/app.js.map}]");
    check_fails(difbuild(*this), "web/app.js.map:1: error: this is not a brush map");
}

TEST_CASE_FIXTURE(Yard, "check calls no texture unused while a map cannot be read") {
    write_crates("wood");
    write("data/stone.png", png(16));
    write("data/wall.map", crate_map("stone").substr(0, 150));
    CHECK_FALSE(difbuild(*this, {"check"}).says("stone.png"));
    remove("data/wall.map");
    CHECK(difbuild(*this, {"check"}).says("data/stone.png: note: unused"));
}

TEST_CASE_FIXTURE(Yard, "an image that is cut short gets a warning from both programs") {
    const Bytes jpeg = image::write_jpeg(flat_image(256, 256), 90);
    write("data/tin.jpg", jpeg.substr(0, jpeg.size() - 40));
    write_crates("tin");
    for (const Run& result : {difbuild(*this), difbuild(*this, {"check"}), map2dif({"data/crates.map"})})
        check_fails(result, "tin.jpg: warning: the JPEG image is cut off", 0);
}

}  // namespace
}  // namespace difbuild::test
