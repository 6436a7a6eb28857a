#include <doctest/doctest.h>

#include "e2e/game.h"
#include "formats/dif/dif.h"

namespace difbuild::test {
namespace {

TEST_CASE("each starter builds the layout that it is named after") {
    const auto build_with = [](const std::string& starter, const std::string& map,
                               const std::string& texture) {
        const Folder folder;
        folder.write(map, crate_map("wood"));
        folder.write(texture, png(16));
        CHECK(difbuild_json(folder, {"init", starter}).outputs() == "difbuild.yaml");
        CHECK(difbuild(folder, {"-n", "--profile", "final"}).status == 0);
        return difbuild_json(folder).outputs();
    };
    CHECK(build_with("torque", "mod/data/a/box.map", "mod/wood.png") == "mod/data/a/box.dif");
    CHECK(build_with("tribes2", "src/box.map", "base/textures/wood.png") == "base/interiors/box.dif");
    CHECK(build_with("marble-blast", "Maps/box.map", "assets/textures/wood.png") == "Maps/box.dif");
}

TEST_CASE_FIXTURE(Game, "patterns, excludes and output folders choose what is built, and where") {
    const auto outputs = [&](const std::string& entry) {
        write("difbuild.yaml", "interiors: [{" + entry + "}]");
        return difbuild_json(*this, {"-n"}).outputs("would-write");
    };
    CHECK(outputs("maps: data/*/C*.map") == crate_dif);
    CHECK(outputs("maps: 'data\\hut\\hut_1.map'") == hut_dif);
    CHECK(outputs("maps: '**/*.map', exclude: data/hut") == crate_dif);
    CHECK(outputs("exclude: ['**/crate.*']") == hut_dif);
    CHECK(outputs("maps: data/**/*.map, output-dir: out") == "out/crate/crate.dif out/hut/hut.dif");
    CHECK(outputs("maps: data/**/*.map, output: 'out/{stem}-{target}.dif'") ==
          "out/crate-tge.dif out/hut-tge.dif");
    CHECK(outputs("maps: none/*.map").empty());
    CHECK(difbuild(*this).says("difbuild.yaml:1:13: warning: no file"));
}

TEST_CASE_FIXTURE(Game, "the command line beats a profile, that an entry, and that the defaults") {
    write("difbuild.yaml", R"(options: {target: mbg}
profiles: {port: {target: t3d}}
interiors:
  - {maps: data/crate/*.map, output: "{target}.crate.dif"}
  - {maps: data/hut/*.map, output: "{target}.hut.dif", target: mbu}
)");
    CHECK(difbuild_json(*this).outputs() == "mbg.crate.dif mbu.hut.dif");
    CHECK(difbuild_json(*this, {"--profile", "port"}).outputs() == "t3d.crate.dif t3d.hut.dif");
    CHECK(difbuild_json(*this, {"--profile", "port", "--target", "tge"}).outputs() ==
          "tge.crate.dif tge.hut.dif");
}

TEST_CASE_FIXTURE(Game, "levels listed by hand override their maps, and a map used twice compiles once") {
    write("difbuild.yaml", R"(interiors:
  - maps: data/**/*.map
  - output: a.dif
    lods:
      - {map: data/hut/hut_1.map, min-pixels: 77}
      - {map: data/hut/hut_0.map, min-pixels: 7, low-detail: true}
  - {output: b.dif, lods: [data/hut/hut_1.map]}
)");
    const Run result = difbuild_json(*this, {"-j4"});
    CHECK(result.outputs() == "a.dif b.dif " + crate_dif);
    int compiled = 0;
    for (const Event& stage : result.events("stage")) {
        const bool of_level = stage["source"] == "data/hut/hut_1.map" && stage["item"].empty();
        compiled += of_level && stage["stage"] == "bsp" && stage["status"] == "ran" ? 1 : 0;
    }
    CHECK(compiled == 1);
    const dif::File listed = dif::read(read("a.dif"));
    REQUIRE(listed.levels.size() == 2);
    CHECK(listed.levels[0].min_pixels == 77);
    CHECK(listed.levels[1].min_pixels == 7);
    CHECK(listed.levels[0].points.size() == dif::read(read("b.dif")).levels.at(0).points.size());
}

TEST_CASE_FIXTURE(Game, "a mistake in the manifest has its line and column, and stops all") {
    const auto refusal = [&](const std::string& manifest) {
        write("difbuild.yaml", manifest);
        const Run result = difbuild_json(*this);
        CHECK(result.status == 2);
        CHECK(result.outputs().empty());
        return result.err;
    };
    CHECK(refusal("version: 1\ninteriors:\n  - mapz: x\n").starts_with("difbuild.yaml:3:5: error: "));
    CHECK(refusal("interiors:\n  - mapz: x\n").ends_with("did you mean 'maps'?\n"));
    CHECK(refusal("options:\n  target:  doom").starts_with("difbuild.yaml:2:12: error: "));
    CHECK(refusal("options:\n  target: [").starts_with("difbuild.yaml:"));
    CHECK(refusal("interiors: [{lods: [{generate: 0.1}]}]").starts_with("difbuild.yaml:1:21: error: "));
    CHECK(refusal("interiors: [{output-dir: .difbuild}]").find("difbuild's own") != std::string::npos);
    CHECK(refusal("game-stamp: ../stamp").starts_with("difbuild.yaml:1:13: error: "));
}

TEST_CASE("an output leaves the root only for a folder under allow-outputs") {
    const Folder outer;
    outer.write("game/data/box.map", crate_map("wood"));
    outer.write("game/data/wood.png", png(8));
    const auto build = [&](const std::string& more) {
        outer.write("game/difbuild.yaml", "interiors: [{maps: data/*.map, output-dir: ../out}]\n" + more);
        return difbuild(outer, {"-C", "game"});
    };
    CHECK(build("").says("list ../out under 'allow-outputs'"));
    CHECK(build("allow-outputs: [../other]").status == 2);
    CHECK_FALSE(outer.has("out"));
    CHECK(build("allow-outputs: [../out]").status == 0);
    CHECK(outer.has("out/box.dif"));
}

TEST_CASE_FIXTURE(Game, "a manifest saved on Windows reads like a clean one") {
    write("difbuild.yaml", "\xEF\xBB\xBFversion: 1\r\ninteriors:\r\n  - maps:\tdata\\crate\\*.MAP");
    CHECK(difbuild_json(*this).outputs() == crate_dif);
}

TEST_CASE_FIXTURE(Game, "the schema knows a project's own rules, even while its manifest is wrong") {
    write("difbuild.yaml", "nonsense: 1");
    write("rules/copy.yaml",
          "{outputs: {copy: x}, options: {times: {type: integer}}, stages: [{name: a, command: [cp, "
          "'{copy}']}]}");
    CHECK(difbuild(*this, {"-C", "data", "schema"}).says(R"("copy.times": {"type": "integer"})"));
}

TEST_CASE_FIXTURE(Game, "after-build hears of what was built, even beside a failure, and can itself fail") {
    write("difbuild.yaml", R"(after-build: [echo, new, "{written}"])");
    write("data/hut/hut_0.map", "{ broken");
    CHECK(difbuild(*this).says("new " + crate_dif + "\n"));
    CHECK_FALSE(difbuild(*this).says("new"));
    write("difbuild.yaml", "after-build: ['false']");
    write("data/hut/hut_0.map", Hut{}.text());
    const Run result = difbuild(*this);
    CHECK(result.status == 1);
    CHECK(result.says("after-build: 'false' exited with status 1"));
}

}  // namespace
}  // namespace difbuild::test
