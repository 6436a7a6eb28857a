// difbuild decompile, as a user runs it.
#include "game.h"
#include "support/example.h"

namespace difbuild::test {
namespace {

// Its wood has a scale of 1, which only the right size of image gives back.
struct LostSource : Example {
    explicit LostSource(const std::string& dif = "data/crate/crate.dif", const Words& options = {}) {
        write("data/crate/crate.map", crate_map("set/wood"));
        write("data/wood.png", png(16));
        build(options);
        const Bytes bytes = read(crate_dif);
        for (const std::string& file : files("data/crate")) remove("data/crate/" + file);
        write(dif, bytes);
    }
    bool is_aligned(const std::string& map) const { return read(map).find("] 0 1 1\n}") != Bytes::npos; }
};

TEST_CASE_FIXTURE(LostSource, "decompile writes a map that builds, and is the user's from then on") {
    const Run run = difbuild_json(*this, {"-C", "data/crate", "decompile", "crate.dif", "-o", "again.map"});
    CHECK(run.status == 0);
    CHECK(run.outputs() == "data/crate/again.map");
    CHECK(run.events("diagnostic").size() == 1);
    CHECK(run.says("no lights"));
    CHECK(run.events("done").size() == 1);
    CHECK(is_aligned("data/crate/again.map"));
    CHECK(difbuild(*this).status == 0);
    CHECK(has("data/crate/again.dif"));
    CHECK(difbuild(*this, {"clean"}).status == 0);
    CHECK(has("data/crate/again.map"));
}

TEST_CASE_FIXTURE(LostSource, "decompile replaces nothing, not even its own last map") {
    REQUIRE(difbuild(*this, {"decompile", crate_dif, "-o", "a.map"}).status == 0);
    write("mine.map", "mine");
    const auto before = files_in(*this);
    for (const char* output : {"a.map", "mine.map", "MINE.map"})
        check_fails(difbuild(*this, {"decompile", crate_dif, "-o", output}), "never replaces", 2);
    for (const std::string& output : Words{crate_dif, "data/wood.png", "difbuild.yaml"})
        check_fails(difbuild(*this, {"decompile", crate_dif, "-o", output}), "must end in .map", 2);
    check_fails(difbuild(*this, {"decompile", crate_dif, "-o", ".difbuild/a.map"}), "own files", 2);
    check_fails(difbuild(*this, {"decompile", "mine.map", "-o", "b.map"}), "mine.map: error");
    check_fails(difbuild(*this, {"decompile", "none.dif", "-o", "b.map"}), "none.dif: error");
    CHECK((files_in(*this) == before));
}

TEST_CASE("detail levels become a numbered set, if none of its names is taken") {
    const Game game;
    REQUIRE(difbuild(game).status == 0);
    for (const auto& [name, message] :
         {std::pair("new_1.map", "never replaces"), {"new_7.map", "become a level"}}) {
        game.write(name, "mine");
        check_fails(difbuild(game, {"decompile", hut_dif, "-o", "new.map"}), message, 2);
        CHECK_FALSE(game.has("new_0.map"));
        game.remove(name);
    }
    CHECK(difbuild_json(game, {"decompile", hut_dif, "-o", "new.map"}).outputs() == "new_0.map new_1.map");
    CHECK(difbuild_json(game, {"decompile", hut_dif, "-o", "b_0.map"}).outputs() == "b_0.map b_1.map");
}

TEST_CASE_FIXTURE(LostSource,
                  "decompile measures the image that the game shows, and says when there is none") {
    const auto decompile = [&](const std::string& map, Words words = {}) {
        words.insert(words.begin(), {"decompile", crate_dif, "-o", map});
        Run run = difbuild(*this, words);
        CHECK(run.status == 0);
        return run;
    };
    // The game prefers a JPEG, and a build a PNG.
    write("data/wood.jpg", image::write_jpeg(flat_image(32, 32), 90));
    CHECK(decompile("data/a.map").says("a build would measure data/wood.png, of 16x16"));
    CHECK(read("data/a.map").find("] 0 0.5 0.5\n") != Bytes::npos);

    remove("data/wood.jpg");
    remove("data/wood.png");
    CHECK(decompile("b.map").says("no image was found for set/wood"));
    CHECK_FALSE(is_aligned("b.map"));

    write("art/wood.png", png(16));
    CHECK_FALSE(decompile("c.map", {"--textures", "art"}).says("warning"));
    CHECK(is_aligned("c.map"));

    const Folder stock;
    stock.write("data/wood.png", png(16));
    write("difbuild.yaml", "version: 1\nstock: ['" + stock.path() + "']\n");
    CHECK_FALSE(decompile("d.map").says("warning"));
    CHECK(is_aligned("d.map"));
}

TEST_CASE("the images of an interior for Tribes 2 are found below its mod's textures") {
    const LostSource game("base/interiors/crate.dif", {"--target", "tribes2"});
    game.write("base/textures/set/wood.png", png(16));
    CHECK_FALSE(difbuild(game, {"decompile", "base/interiors/crate.dif", "-o", "a.map"}).says("warning"));
    CHECK(game.is_aligned("a.map"));
}

}  // namespace
}  // namespace difbuild::test
