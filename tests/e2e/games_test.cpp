// Whole projects for each game, and the games that players already have.
#include <algorithm>

#include "base/text/text.h"
#include "formats/dif/dif.h"
#include "formats/zip/archive.h"
#include "formats/zip/zip.h"
#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

std::string two_boxes(const std::string& first, const std::string& second, const Words& keys = {}) {
    return entity_text("worldspawn", keys,
                       box_text({0, 0, 0}, {32, 32, 32}, first) + box_text({64, 0, 0}, {96, 32, 32}, second));
}

// The project lies in a folder of its own, beside the game.
struct BesideGame : Example {
    Run build_project(Words arguments = {}) const {
        arguments.insert(arguments.begin(), {"-C", "project"});
        return build(arguments);
    }
};

TEST_CASE_FIXTURE(BesideGame,
                  "the Tribes 2 starter makes an archive, less what the game's own archives hold") {
    write("Tribes2/base/lush.vl2", zip::write({{"textures/lush/rock.png", png(32)}}));
    write("project/base/textures/lush/wall.png", png(16));
    write("project/src/hut.map", two_boxes("WALL", "rock", {"wad", "\\wads\\lush.wad"}));
    build_project({"init", "tribes2"});
    write("project/difbuild.yaml",
          read("project/difbuild.yaml") +
              "stock: [../Tribes2]\nbundles: {pack: {output: dist/pack.vl2, include: [base]}}\n");
    CHECK(build_project().outputs() == "base/interiors/hut.dif dist/pack.vl2");
    build_project({"check"});

    const Bytes hut = read("project/base/interiors/hut.dif"), packed = read("project/dist/pack.vl2");
    CHECK(dif::read(hut).resource == dif::Resource::tribes2);
    CHECK(dif::read(hut).levels.at(0).materials.back() == "lush/rock");
    const zip::Archive archive(packed);
    CHECK(archive.read("interiors/hut.dif") == hut);
    CHECK(archive.read("textures/lush/wall.png") == png(16));
    CHECK_FALSE(archive.find("textures/lush/rock.png"));

    build_project({"preview", "src/hut.map", "-o", "hut.png", "--size", "32x32"});

    write("Tribes2/base/z_patch.vl2", zip::write({{"textures/lush/rock.png", png(64)}}));
    CHECK(build_project().outputs() == "base/interiors/hut.dif dist/pack.vl2");
}

TEST_CASE_FIXTURE(BesideGame, "a stock game is searched last, from the map's folder and from the .dif's") {
    write("Gold/marble/data/interiors/grid.png", png(32));
    write("Gold/levels/edge.png", png(32));
    write("project/levels/hill.map", two_boxes("grid", "edge"));
    const std::string manifest =
        "version: 1\ninteriors: [{maps: levels/*.map, output-dir: marble/data/interiors/hill}]\n";
    write("project/difbuild.yaml", manifest);
    check_fails(difbuild(*this, {"-C", "project"}), "texture 'grid' was not found");
    write("project/difbuild.yaml",
          manifest + "stock: ../Gold\nbundles: {hill: {output: dist, include: [marble]}}\n");
    const auto sources = [&] {
        std::string paths;
        for (const Event& event : build_project({"deps", "levels/hill.map"}).events("dependency"))
            paths += event["kind"] == "texture" ? event["path"] + " " : "";
        return paths;
    };
    CHECK(sources() == "../Gold/marble/data/interiors/grid.png ../Gold/levels/edge.png ");
    write("project/levels/edge.png", png(16));
    CHECK(sources() == "../Gold/marble/data/interiors/grid.png levels/edge.png ");

    build_project();
    CHECK(files("project/dist") == Words{"dist.contents.json", "marble/data/interiors/hill/edge.png",
                                         "marble/data/interiors/hill/hill.dif"});
    write("Gold/marble/data/interiors/grid.png", png(64));
    CHECK(build_project().stages() == "bundle link textures");
}

TEST_CASE("a picture of someone else's Tribes 2 interior has the textures of its mod, loose or archived") {
    const Example maker, game;
    maker.write("a/lush/wall.png", png(16));
    maker.write("a/lush/rock.png", png(16));
    maker.write("a/hut.map", two_boxes("lush/WALL", "lush/rock"));
    maker.build({"--target", "tribes2"});
    game.write("base/interiors/hut.dif", maker.read("a/hut.dif"));
    game.write("elsewhere/hut.dif", maker.read("a/hut.dif"));
    game.write("base/textures/lush/wall.png", png(16));
    game.write("base/lush.vl2", zip::write({{"textures/lush/rock.png", png(16)}}));
    game.build({"preview", "base/interiors/hut.dif", "-o", "a.glb"});
    game.build({"preview", "elsewhere/hut.dif", "-o", "b.glb", "--textures", "base"});
    CHECK(difbuild(game, {"preview", "elsewhere/hut.dif", "-o", "c.glb", "--textures", "base/textures"})
              .says("not found: rock;"));
}

TEST_CASE("the game script calls only what its target's engine has") {
    for (const std::string target : {"tge", "tribes2", "mbg", "mbu", "t3d"}) {
        CAPTURE(target);
        const Example project;
        project.write("difbuild.yaml", "{version: 1, options: {target: " + target + "}}");
        project.build({"init", "--game-script", "mod"});
        const Bytes script = project.read("mod/difbuild.cs");
        const auto has = [&](const char* text) { return script.find(text) != Bytes::npos; };
        CHECK(has("setModPaths(") == (target != "t3d"));
        CHECK(has("reloadResource(") == (target == "t3d"));
        CHECK(has("expandFilename(") == (target != "tribes2"));
        CHECK_FALSE(has("getDynamicField"));
        CHECK_FALSE(has("//@"));
        CHECK(std::ranges::count(script, '{') + 2 == std::ranges::count(script, '}'));  // Two are in strings.

        for (const std::string_view word : split(script, " (),;\"!\n")) {
            const bool is_own =
                word.size() > 8 && word.starts_with("difbuild") && word[8] >= 'A' && word[8] <= 'Z';
            if (is_own)
                CHECK_MESSAGE(has(("function " + std::string(word) + "(").c_str()), std::string(word));
        }
    }
}

TEST_CASE("a long property is cut where it would crash the target, unless it is to be kept") {
    const Example project;
    project.write("a/wall.png", png(16));
    project.write("a/hut.map", entity_text("Sign", {"game_class", "Item", "origin", "0 0 96", "text",
                                                    std::string(30, 'x') + "\xC3\xA9 and more"}) +
                                   two_boxes("wall", "wall"));
    const auto stored = [&](const Words& arguments, bool warns) {
        const Run result = difbuild(project, arguments);
        CAPTURE(result.err);
        CHECK(result.status == 0);
        CHECK(result.says("a/hut.map:5: warning: the property text has 41 characters") == warns);
        return dif::read(project.read("a/hut.dif")).entities.at(0).properties.at(0).value.size();
    };
    CHECK(stored({}, true) == 30);
    CHECK(stored({"--target=mbg"}, true) == 30);
    CHECK(stored({"--target=mbg", "--long-properties=keep"}, true) == 41);
    CHECK(stored({"--target=mbg", "--long-properties=cut-silently"}, false) == 30);
    CHECK(stored({"--target=mbu"}, true) == 41);
    CHECK(stored({"--target=t3d", "--long-properties=keep"}, false) == 41);
    CHECK(stored({"--target=t3d", "--long-properties=cut"}, true) == 30);
}

TEST_CASE("a bundle follows each interior's own target, even if the .dif stays the same") {
    const Example project;
    project.write("marble/hut.map", two_boxes("wall", "wall"));
    project.write("marble/wall.png", png(16));
    for (const std::string target : {"tge", "mbu", "tge"}) {
        project.write("difbuild.yaml", "{version: 1, interiors: [{target: " + target +
                                           "}], bundles: {a: {output: out, include: [marble]}}}");
        project.build();
        CHECK(project.has("out/marble/out/materials.cs") == (target == "mbu"));
    }
}

TEST_CASE("a bundle follows the project's target") {
    const Example project;
    project.write("marble/hut.map", two_boxes("wall", "wall"));
    project.write("marble/wall.png", png(16));
    project.write("difbuild.yaml",
                  "{version: 1, options: {target: mbu}, bundles: {a: {output: out, include: [marble]}}}");
    project.build();
    CHECK(project.has("out/marble/out/materials.cs"));
    project.build({"--target", "mbg"});
    CHECK_FALSE(project.has("out/marble/out/materials.cs"));
}

}  // namespace
}  // namespace difbuild::test
