#include <doctest/doctest.h>

#include "e2e/game.h"
#include "support/wine.h"

namespace difbuild::test {
namespace {

Event dependency(const Run& result, const std::string& name) {
    for (const Event& event : result.events("dependency")) {
        if (event["name"] == name) return event;
    }
    FAIL("no dependency ", name, " in ", result.out);
    return {};
}

TEST_CASE_FIXTURE(Game, "deps shows levels, wads and textures with the paths tried, before any build") {
    write("data/hut/hut_1.map", Hut{.level = 1, .pillar_texture = "lost"}.text());
    const Run result = difbuild_json(*this, {"deps", "data/hut/hut_1.map"});
    CHECK(result.status == 0);
    CHECK(dependency(result, "hut_0.map")["kind"] == "lod");
    CHECK(dependency(result, "old.wad")["kind"] == "wad");
    CHECK(dependency(result, "floor")["path"] == "data/old.wad");
    CHECK(dependency(result, "lost")["path"] == "null");
    const Event wall = dependency(result, "wall");
    CHECK(wall["target"] == hut_dif);
    CHECK(wall["path"] == "data/wall.png");
    CHECK(wall["tried"].find("data/hut/wall.jpg\n") != std::string::npos);
    CHECK(difbuild(*this, {"deps", hut_dif}).says("  texture lost: not found\n    tried data/hut/"));
    write("data/hut/hut_1.map", "{ broken");
    CHECK(difbuild(*this, {"deps", hut_dif}).status == 1);
}

TEST_CASE("a depfile makes Make and Ninja rebuild for a texture with an odd name") {
    const Folder folder;
    const std::string texture = "a $b #c/wood.png";
    folder.write("a $b #c/crate.map", crate_map("wood"));
    folder.write(texture, png(16));
    folder.write("difbuild.yaml", "interiors: [{maps: '**/*.map', output-dir: ., output: crate.dif}]");
    REQUIRE(difbuild(folder, {"deps", "crate.dif", "--depfile", "crate.d"}).status == 0);
    folder.write("Makefile", "crate.dif:\n\ttouch crate.dif\ninclude crate.d\n");
    folder.write("build.ninja", "rule r\n  command = touch $out\n  depfile = crate.d\nbuild crate.dif: r\n");
    REQUIRE(run({folder.path(), {"ninja"}}).status == 0);
    CHECK(run({folder.path(), {"ninja", "-n"}}).says("no work"));
    CHECK(run({folder.path(), {"make", "-q"}}).status == 0);
    run({folder.path(), {"touch", "-d", "tomorrow", texture}});
    CHECK(run({folder.path(), {"ninja", "-n"}}).says("touch crate.dif"));
    CHECK(run({folder.path(), {"make", "-q"}}).status == 1);
}

TEST_CASE_FIXTURE(Game, "users lists the targets that consume a file, from any folder") {
    write("difbuild.yaml", "");
    write("data/crate/other.map", crate_map("WALL"));
    CHECK(difbuild(*this, {"users", "data/wall.png"}).out == "data/crate/other.dif\n" + hut_dif + "\n");
    CHECK(difbuild(*this, {"-C", "data/hut", "users", "../old.wad"}).out == hut_dif + "\n");
    CHECK(difbuild_json(*this, {"users", *this / "data/wood.png"}).events("dependency").at(0)["target"] ==
          crate_dif);
    CHECK(difbuild(*this, {"users", "data/none.png"}).says("there is no such file"));
}

TEST_CASE_FIXTURE(Game, "explain gives causes with old and new values") {
    write("data/crate/a.map", crate_map("wall"));
    write("data/crate/b.map", crate_map("wall", 64));
    const auto explain = [&](const Words& more = {}) {
        Words words{"explain"};
        words.insert(words.end(), more.begin(), more.end());
        return difbuild(*this, words).out;
    };
    CHECK(explain() == "not built before: all of 4 interiors\n");
    difbuild(*this);
    CHECK(explain() == "nothing to do: everything is up to date\n");
    SUBCASE("a texture's size") {
        write("data/wall.png", png(32));
        CHECK(explain() == "wall.png was 16x16, is 32x32: texture coordinates of 3 interiors\n");
        CHECK(difbuild_json(*this, {"explain"}).events("explanation").at(0)["targets"] ==
              "data/crate/a.dif\ndata/crate/b.dif\n" + hut_dif + "\n");
    }
    SUBCASE("its pixels") {
        write("data/wood.png", png(16, 9));
        CHECK(explain() == "data/wood.png changed: measuring textures of " + crate_dif + "\n");
    }
    SUBCASE("a light") {
        write("data/hut/hut_0.map", Hut{.lamp = 9}.text());
        CHECK(explain() == "data/hut/hut_0.map changed: lighting of " + hut_dif +
                               ", then perhaps texture coordinates, hulls and entities\n");
    }
    SUBCASE("an option") {
        CHECK(explain({"--target", "mbg"}).starts_with("target was tge, is mbg: "));
    }
    SUBCASE("a level") {
        remove("data/hut/hut_1.map");
        CHECK(explain().starts_with("data/hut/hut_1.map is no longer used: "));
    }
    SUBCASE("the output") {
        remove(crate_dif);
        CHECK(explain() == crate_dif + " is missing: " + crate_dif + " from stored results\n");
    }
}

TEST_CASE_FIXTURE(Game, "graph is DOT in which names stay text" *
                            NotUnderWine{"Windows allows no quote in a name"}) {
    write("data/crate/a \"b\" \\N.map", crate_map("lost"));
    const Run result = difbuild(*this, {"graph"});
    CHECK(result.out.starts_with("digraph difbuild {\n"));
    CHECK(result.says(R"("data/wall.png" -> "data/hut/hut.dif" [label="texture"];)"));
    CHECK(result.says(R"x("lost (not found)" -> "data/crate/a \"b\" )x"));
    CHECK(result.out.ends_with("}\n"));
}

TEST_CASE_FIXTURE(Game, "check repeats the warnings of stored stages, at the lines where they now are") {
    const std::string map =
        crate_map("wood") + entity_text("light_omni", {"origin", "0 0 64", "colr", "1 2 3"});
    const auto line_of_warning = [&](const Words& words) {
        for (const Event& event : difbuild_json(*this, words).events("diagnostic")) {
            if (event["file"] == "data/crate/crate.map") return std::stoi(event["line"]);
        }
        return 0;
    };
    write("data/crate/crate.map", map);
    const int line = line_of_warning({});
    CHECK(line > 0);
    CHECK(line_of_warning({}) == 0);
    CHECK(line_of_warning({"check"}) == line);

    // This one comes from a stage that a comment does not rerun.
    write("difbuild.yaml", "options: {missing-textures: placeholder}");
    write("data/crate/crate.map", crate_map("lost"));
    const int missing = line_of_warning({});
    CHECK(missing > 0);
    write("data/crate/crate.map", "//\n//\n" + crate_map("lost"));
    CHECK(difbuild_json(*this).stages() == "parse");
    CHECK(line_of_warning({"check"}) == missing + 2);
}

TEST_CASE_FIXTURE(Game, "check lists unused textures and what the game would fail to find") {
    write("data/spare.png", png(8));
    write("data/hut/old/spare.png", png(8));
    write("gui/button.png", png(8));
    write("data/wood.jpg", image::write_jpeg(flat_image(64, 64), 90));
    Run result = difbuild(*this, {"check"});
    CHECK(result.status == 0);
    CHECK(result.says("data/spare.png: note: unused"));
    CHECK(result.says("data/hut/old/spare.png: note: unused"));
    CHECK_FALSE(result.says("button.png"));
    CHECK(result.says("the game will not find texture 'floor'"));
    CHECK(result.says("the game will draw data/wood.jpg, which is 64x64"));
    CHECK_FALSE(difbuild(*this).says("the game"));
    remove("data/wall.png");
    CHECK(difbuild(*this, {"check"}).status == 1);
}

TEST_CASE_FIXTURE(Game, "queries and dry runs change nothing") {
    for (int pass = 0; pass < 2; ++pass) {
        const auto before = files_in(*this, true);
        for (const Words& words : std::vector<Words>{{"deps"},
                                                     {"users", "data/wall.png"},
                                                     {"explain"},
                                                     {"graph"},
                                                     {"check"},
                                                     {"-n"},
                                                     {"-n", "-B"},
                                                     {"clean", "-n"}}) {
            CHECK(difbuild_json(*this, words).events("done").at(0)["ok"] == "true");
            CHECK_MESSAGE((files_in(*this, true) == before), words.front());
        }
        CHECK(has(".difbuild") == (pass == 1));
        CHECK(difbuild_json(*this, {"-n"}).outputs("would-write") ==
              (pass == 0 ? crate_dif + " " : "").append(hut_dif));
        difbuild(*this);
        write("data/wall.png", png(64));
    }
}

TEST_CASE_FIXTURE(Game, "a target is named by its output, any of its maps or a folder") {
    write("difbuild.yaml", "version: 1");
    for (const Words& words : std::vector<Words>{{hut_dif},
                                                 {"data/hut/hut_1.map"},
                                                 {"data\\HUT\\hut_0.map"},
                                                 {"data/hut/"},
                                                 {"-C", "data/hut", "."},
                                                 {*this / hut_dif}}) {
        CHECK(difbuild_json(*this, words).outputs() == hut_dif);
        remove(hut_dif);
    }
    const Run wrong = difbuild(*this, {"data/hut/hat.dif"});
    CHECK(wrong.status == 2);
    CHECK(wrong.says("did you mean 'data/hut/hut.dif'?"));
}

TEST_CASE_FIXTURE(Game, "clean removes only what difbuild wrote and nobody changed") {
    write("data/theirs.dif", "from another tool");
    difbuild(*this);
    CHECK(difbuild_json(*this, {"clean", "data/crate"}).outputs("removed") == crate_dif);
    difbuild(*this);
    write(hut_dif, "patched by hand");
    const Run result = difbuild_json(*this, {"clean"});
    CHECK(result.outputs("removed") == crate_dif);
    CHECK(result.says(hut_dif + ": note: kept"));
    CHECK(read(hut_dif) == "patched by hand");
    CHECK(has("data/theirs.dif"));
}

TEST_CASE_FIXTURE(Game, "an output whose source has gone is reported, and feeds nothing") {
    write("rules/copy.yaml",
          "{version: 1, match: '**/*.plan', outputs: {map: '{dir}/{stem}.map'},"
          " stages: [{name: copy, command: [cp, '{source}', '{map}']}]}");
    write("data/made.plan", crate_map("wood"));
    CHECK(difbuild_json(*this, {"data/made.dif"}).outputs() == "data/made.dif data/made.map");
    remove("data/made.plan");
    const Run result = difbuild(*this);
    CHECK(result.status == 0);
    CHECK(result.says("data/made.map: warning: the source of this output has gone"));
    CHECK(result.says("data/made.dif: warning: the source of this output has gone"));
    CHECK(difbuild_json(*this, {"clean", "--orphans"}).outputs("removed") == "data/made.dif data/made.map");
    CHECK(difbuild(*this).err.empty());
}

}  // namespace
}  // namespace difbuild::test
