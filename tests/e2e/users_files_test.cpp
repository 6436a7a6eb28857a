// A file that difbuild did not write is never lost, and an input is never written over.
#include <doctest/doctest.h>

#include <filesystem>

#include "e2e/game.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

namespace fs = std::filesystem;

const std::string kept = ".difbuild-replaced/";

TEST_CASE_FIXTURE(Game, "a game's own files come back after a build, an edit and a clean") {
    write("difbuild.yaml", R"(options: {nav-graph: true}
game-stamp: stamp.txt
bundles:
  zipped: {output: dist/all.zip, include: [data]}
  loose: {output: dist/loose, include: [data/crate]}
)");
    for (const char* path :
         {"data/hut/hut.dif", "data/crate/crate.dif", "data/hut/hut.flr", "data/hut/hut.pts", "dist/all.zip",
          "dist/loose/data/wood.png", "dist/loose/notes.txt", "stamp.txt"})
        write(path, std::string("the user's ") + path);
    const auto before = files_in(*this);

    const Run first = difbuild(*this);
    CHECK_MESSAGE(first.status == 0, first.err);
    CHECK(first.says("kept as " + kept + hut_dif));
    CHECK(read(kept + hut_dif) == before.at(hut_dif));
    CHECK(read(kept + ".gitignore") == "*\n");
    CHECK(read("dist/loose/notes.txt") == before.at("dist/loose/notes.txt"));

    write("data/hut/hut_0.map", Hut{.lamp = 9}.text());
    const Run second = difbuild(*this);
    CHECK(second.status == 0);
    CHECK_FALSE(second.says("kept as"));
    write("data/hut/hut_0.map", Hut{}.text());

    CHECK(difbuild_json(*this, {"clean", "-n"}).outputs("would-restore").find(hut_dif) != std::string::npos);
    CHECK(difbuild_json(*this, {"clean"}).outputs("restored").find(hut_dif) != std::string::npos);
    CHECK((files_in(*this) == before));
}

TEST_CASE("Torque's starter game, with other compilers' files beside its maps, has every byte back" *
          doctest::skip(!shared_path("corpus/torque/starter"))) {
    const Folder game;
    game.copy_from(shared_path("corpus/torque/starter").value_or(""));
    Words difs;
    for (const Event& output : difbuild_json(game, {"-n"}).events("output")) difs.push_back(output["path"]);
    REQUIRE(difs.size() > 5);
    for (const std::string& path : difs) game.write(path, "shipped as " + path);
    const auto before = files_in(game);

    CHECK(difbuild_json(game).events("output").size() >= difs.size());
    for (const auto& [path, bytes] : before) {
        if (path.ends_with("_0.map"))
            game.write(path, bytes + entity_text("light_omni", {"origin", "0 0 64"}));
    }
    CHECK_FALSE(difbuild_json(game).outputs().empty());
    for (const auto& [path, bytes] : before) {
        if (path.ends_with("_0.map")) game.write(path, bytes);
    }
    CHECK(difbuild(game, {"clean"}).status == 0);
    CHECK((files_in(game) == before));
}

TEST_CASE_FIXTURE(Game, "a leak's point file does not cost the user's own") {
    write("data/leak.map",
          crate_map("wood") + entity_text("portal", {}, box_brush({64, 0, 0}, {68, 32, 32}, "NULL")));
    write("data/leak.pts", "mine");
    difbuild(*this);
    REQUIRE(read("data/leak.pts") != "mine");
    write("data/leak.map", crate_map("wood"));
    CHECK(difbuild(*this).status == 0);
    CHECK(read("data/leak.pts") == "mine");
}

TEST_CASE_FIXTURE(Game, "each different file of one name is kept, even if the state is deleted") {
    write(crate_dif, "first");
    difbuild(*this);
    write(crate_dif, "second");
    difbuild(*this);
    write(crate_dif, "second");
    remove(".difbuild");
    difbuild(*this);
    CHECK(files(kept + "data/crate") == Words{"crate.dif", "crate.dif.~2~"});
    CHECK(read(kept + crate_dif) == "first");
    CHECK(difbuild(*this, {"clean"}).says("still kept as " + kept + crate_dif));
    CHECK(read(crate_dif) == "second");
}

TEST_CASE_FIXTURE(Game, "a file that equals the output is adopted, and one that was changed outlives clean") {
    difbuild(*this);
    remove(".difbuild");
    CHECK(difbuild_json(*this).outputs().empty());
    CHECK_FALSE(has(kept));
    write(hut_dif, "retouched");
    CHECK(difbuild_json(*this, {"clean"}).outputs("removed") == crate_dif);
    CHECK(read(hut_dif) == "retouched");
}

TEST_CASE_FIXTURE(Game, "a read-only file is not replaced") {
    write(crate_dif, "locked");
    fs::permissions(*this / crate_dif, fs::perms::owner_read);
    const Run result = difbuild_json(*this);
    CHECK(result.status == 1);
    CHECK(result.says("read-only"));
    CHECK(result.outputs() == hut_dif);
    CHECK(read(crate_dif) == "locked");
    fs::permissions(*this / crate_dif, fs::perms::owner_all);
}

TEST_CASE_FIXTURE(Game, "a file is not replaced if no copy of it can be kept") {
    write(crate_dif, "precious");
    write(kept + "data", "a file where a folder is needed");
    const Run result = difbuild(*this);
    CHECK(result.status == 1);
    CHECK(result.says("no copy could be kept"));
    CHECK(read(crate_dif) == "precious");
}

TEST_CASE_FIXTURE(Game, "no option or key writes over an input") {
    write("data/level.mis", "new SimGroup(MissionGroup) {};");
    write("rules/own.yaml",
          "{version: 1, match: '*.in', outputs: {copy: '{stem}.out'},"
          " stages: [{name: copy, command: [cp, '{source}', '{copy}']}]}");
    write("difbuild.yaml", "version: 1");
    for (const std::string input : {"data/crate/crate.map", "data/wood.png", "data/old.wad", "data/level.mis",
                                    "rules/own.yaml", "difbuild.yaml"}) {
        const auto check_refused = [&](const std::string& manifest, const Words& arguments) {
            INFO(input, " ", manifest, " ", arguments.empty() ? "" : arguments.back());
            write("difbuild.yaml", manifest);
            const auto before = files_in(*this);
            const Run result = difbuild(*this, arguments);
            CHECK(result.status != 0);
            CHECK_MESSAGE((files_in(*this) == before), result.err);
        };
        check_refused("", {"--trace", input});
        check_refused("", {"deps", crate_dif, "--depfile", input});
        check_refused("", {"preview", crate_dif, "-o", input});
        check_refused("game-stamp: " + input, {});
        check_refused("interiors: [{output: " + input + ", lods: [{map: data/hut/hut_0.map}]}]", {});
        check_refused("bundles: {all: {output: " + input + ", include: [data/old.wad]}}", {"all"});
    }
}

TEST_CASE_FIXTURE(Game, "a picture or trace replaces the last one freely, but keeps a stranger") {
    difbuild(*this);
    write("trace.json", "notes");
    for (int round = 0; round < 2; ++round) {
        CHECK(difbuild(*this, {"--trace", "trace.json", "-B"}).says("kept as") == (round == 0));
        write("data/crate/crate.map", crate_map("wood", 16 + round));
        CHECK(difbuild(*this, {"preview", crate_dif, "-o", "shot.png"}).status == 0);
    }
    CHECK(files(kept) == Words{".gitignore", "trace.json"});
}

// tests/e2e/released holds a project as version 0.1.0 left it, with .difbuild renamed to state.
TEST_CASE("the outputs of the first release are still known as ours") {
    const Folder folder;
    folder.copy_from(source_path("tests/e2e/released"));
    fs::rename(folder / "state", folder / ".difbuild");
    SUBCASE("clean removes them") {
        CHECK(difbuild_json(folder, {"clean"}).outputs("removed") ==
              "crate.dif crate.flr loose/crate.dif loose/loose.contents.json loose/wood.png");
    }
    SUBCASE("a build replaces them without keeping a copy") {
        folder.write("crate.map", crate_map("wood", 48));
        CHECK(difbuild_json(folder).outputs().starts_with("crate.dif"));
        CHECK_FALSE(folder.has(kept));
    }
}

}  // namespace
}  // namespace difbuild::test
