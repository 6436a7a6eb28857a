#include <doctest/doctest.h>

#include <array>
#include <filesystem>

#include "support/doom.h"
#include "support/example.h"

namespace difbuild::test {
namespace {

TEST_CASE("tileset: a layout becomes an interior in one run, and a prefab rebuilds only its users") {
    const Example example("tileset");
    example.write("lawn.yaml", "{set: MEADOW.SET, size: [1, 1], corners: [Trees Trees, Trees Trees]}");
    example.edit("difbuild.yaml", "assets:\n", "assets:\n  - {rule: tileset, layout: lawn.yaml}\n");
    CHECK(example.build().outputs() ==
          "data/hamlet/hamlet.dif data/hamlet/hamlet.grid.txt data/hamlet/hamlet.map lawn.grid.txt lawn.map");
    CHECK(example.build().stages().empty());

    example.edit("prefabs/bridge.map", " grass ", " planks ");
    const Run result = example.build();
    CHECK(result.outputs() == "data/hamlet/hamlet.dif data/hamlet/hamlet.map");
    for (const Event& event : result.events("stage")) CHECK(event["target"] != "lawn.map");
    CHECK(difbuild(example, {"users", "prefabs/bridge.map"}).says("hamlet.map"));
}

TEST_CASE("tileset: a layout saved on Windows gives the same map") {
    const Example example("tileset");
    CHECK(difbuild(example, {"tileset", "hamlet.layout.yaml", "-o", "clean.map"}).status == 0);
    example.edit("hamlet.layout.yaml", "set: meadow.set", "set: .\\MEADOW.SET");
    Bytes saved = "\xEF\xBB\xBF";
    for (const char c : example.read("hamlet.layout.yaml")) saved += c == '\n' ? Bytes("\r\n") : Bytes(1, c);
    example.write("hameau été.YAML", saved.substr(0, saved.size() - 2));
    CHECK(difbuild(example, {"tileset", "hameau été.YAML"}).status == 0);
    CHECK((example.read("hameau été.map") == example.read("clean.map")));
}

TEST_CASE("minimap: watch notices a new log") {
    const Example example("minimap");
    Process watch(difbuild_in(example, {"watch", "--json", "dist/deaths.jpg"}));
    CHECK(watch.wait_for("\"done\"").outputs() == "dist/deaths.jpg");
    example.write("second.tmp", example.read("logs/ev_simulated.zxml"));
    const Bytes before = example.read("dist/deaths.jpg");
    std::filesystem::rename(example / "second.tmp", example / "logs/second.zxml");
    watch.wait_for("\"written\"");
    CHECK((example.read("dist/deaths.jpg") != before));
}

TEST_CASE("watch follows a prefab, a detail map and weights") {
    for (const auto& [name, input, from, to, output] : std::vector<std::array<std::string, 5>>{
             {"tileset", "prefabs/bridge.map", " grass ", " planks ", "data/hamlet/hamlet.dif"},
             {"detail-map", "art/grain.tga", "\x80\x80", "\xFF\xFF", "data/arch/stone.png"},
             {"randomize", "horde.weights", "imp 12", "imp 0", "dist/horde.wad"}}) {
        const Example example(name);
        Process watch(difbuild_in(example, {"watch", "--json"}));
        watch.wait_for("\"done\"");
        const Bytes before = example.read(output);
        example.edit(input, from, to);
        watch.wait_for('"' + output + R"(","status":"written")");
        CHECK((example.read(output) != before));
    }
}

TEST_CASE("an input that is named as an output too is refused as such, and kept") {
    const auto check_kept = [](const std::string& name, const std::string& input, const Words& command) {
        const Example example(name);
        const Bytes before = example.read(input);
        check_fails(difbuild(example, command), input + ": error: the output would replace this input");
        CHECK((example.read(input) == before));
    };
    check_kept("tileset", "prefabs/bridge.map",
               {"tileset", "hamlet.layout.yaml", "-o", "prefabs/bridge.map"});
    check_kept(
        "detail-map", "art/grain.tga",
        {"detail-map", "art/stone.jpg", "--detail", "art/grain.tga", "--detail-output", "art/grain.tga"});
    check_kept(
        "minimap", "landmarks.csv",
        {"minimap", "levels/Gull_Island.rfa", "--positions", "landmarks.csv", "--report", "landmarks.csv"});

    const Example example("randomize");
    example.write("a.seed", "imp 2");
    check_fails(difbuild(example, {"randomize", "arena.wad", "-M2", "-Wa.seed", "-o", "a.wad"}),
                "over this file", 2);
    CHECK(example.read("a.seed") == "imp 2");
}

TEST_CASE("tileset: mistakes name their file and line, and missing prefabs come all at once") {
    const Example example("tileset");
    const Words command{"tileset", "hamlet.layout.yaml", "-o", "out.map"};
    example.edit("prefabs/tower.map", "0 -96 104", "0 -96");
    check_fails(difbuild(example, command), "error: origin is '0 -96'");
    check_fails(difbuild(example, command), "prefabs/tower.map:");

    example.remove("prefabs/bridge.map");
    example.remove("prefabs/tower.map");
    check_fails(difbuild(example, command), "lacks 2 prefabs: bridge.map, tower.map");
    CHECK(difbuild(example, {"tileset", "hamlet.layout.yaml", "--no-assemble", "-o", "out.map"}).status == 0);
    CHECK(example.read("out.grid.txt").starts_with("meadow 10 8\n"));
    CHECK_FALSE(example.has("out.map"));

    example.edit("hamlet.layout.yaml", "[[4, 4], [4, -1]]", "[[4, 4], [4, 3]]");
    check_fails(difbuild(example, command), "hamlet.layout.yaml:13: error: no tile fits cell [4, 3]");
    example.edit("meadow.set", "Floor=Grass", "Floor=Lawn");
    check_fails(difbuild(example, command), "meadow.set:12: error: Floor of [GENERAL] is 'Lawn'");
}

TEST_CASE("detail-map: new pixels recompile no interior, and a new size does") {
    const Example example("detail-map");
    CHECK(example.build().outputs() ==
          "data/arch/arch.dif data/arch/stone.png dist/detail.wdl dist/grain.dds dist/stone.dds "
          "dist/stone_lit.jpg");
    CHECK(example.read("dist/stone.dds").size() == 174'904);
    CHECK(example.read("dist/detail.wdl").find("bmap b_detail1=<grain.dds>;") != Bytes::npos);

    Bytes grain = example.read("art/grain.tga");
    example.write("art/grain.tga", grain.replace(1000, 64, 64, '\xFF'));
    const Run result = example.build();
    CHECK(result.outputs() == "data/arch/stone.png dist/grain.dds dist/stone.dds dist/stone_lit.jpg");
    for (const Event& event : result.events("stage")) {
        for (const char* stage : {"bsp", "surfaces", "light", "link"}) CHECK(event["stage"] != stage);
    }
    example.edit("difbuild.yaml", "size: 512", "size: 256");
    CHECK(example.build().outputs().starts_with("data/arch/arch.dif"));
}

TEST_CASE("detail-map: it warns of what will look wrong, and names a file that is cut off") {
    const Example example("detail-map");
    const auto bake = [&](const std::string& detail, const Words& more = {}) {
        Words words{"detail-map", "art/stone.jpg", "--detail", detail};
        words.insert(words.end(), more.begin(), more.end());
        return difbuild(example, words);
    };
    CHECK(bake("art\\GRAIN.TGA").err.empty());
    CHECK(example.has("art/stone_detailed.jpg"));
    CHECK(bake("art/grain.tga", {"--scale", "2.5"}).says("will not tile"));
    CHECK(bake("art/shadow.png").says("art/shadow.png: warning: the detail map's mean"));
    CHECK(bake("art/shadow.png", {"--recentre", "-o", "a.dds"}).err.empty());
    example.write("cut.dds", example.read("a.dds").substr(0, 999));
    check_fails(bake("cut.dds"), "cut.dds: error:");
    check_fails(bake("art/grain.tga", {"-o", "a.gif"}), "a.gif: error:");
    check_fails(bake("art/grain.tga", {"--size", "16384"}), "limit");
}

TEST_CASE("minimap: patches, logs and interiors are inputs") {
    const Example example("minimap");
    example.edit("difbuild.yaml", "style: heat", "style: heat\n    report: deaths.json");
    CHECK(example.build().outputs() ==
          "data/vault/vault.dif deaths.json dist/deaths.jpg dist/overview.png dist/playtest.png");
    CHECK(example.read("deaths.json") ==
          R"({"version":1,"width":512,"height":512,"frame":[512,256,1024,1024],"inside":240,"outside":0})"
          "\n");

    example.write("logs/second.zxml", example.read("logs/ev_simulated.zxml"));
    CHECK(example.build().stages() == "find map plot");
    CHECK(example.read("deaths.json").find("\"inside\":480") != Bytes::npos);

    // The archive itself, as a later patch, undoes the first.
    example.write("levels/gull_island_002.RFA", example.read("levels/Gull_Island.rfa"));
    CHECK(example.build().outputs() == "deaths.json dist/deaths.jpg dist/overview.png");
    CHECK(example.read("deaths.json").find("[0,0,2048,2048]") != Bytes::npos);

    example.write("data/vault/planks.jpg", example.read("data/vault/cobbles.jpg"));
    CHECK(example.build().outputs() == "dist/playtest.png");
}

TEST_CASE("minimap: a level may be a folder, and one without a picture still gives its frame") {
    const Example example("minimap");
    example.write("isle/INIT/terrain.con", "console.worldSize 1024\r\n");
    example.write("isle/Menu/Init.con", "game.setActiveCombatArea 1 2 3 4\r\n");
    check_fails(difbuild(example, {"minimap", "isle"}), "Its frame is 0,0,1024,1024");

    CHECK(difbuild(example, {"minimap", "levels/Gull_Island.rfa", "-o", "isle/textures/ingamemap.dds"})
              .status == 0);
    const Run result = difbuild(example, {"minimap", "isle", "--positions", "landmarks.csv"});
    CHECK(result.says("not drawn: 2 of 3 positions"));
    CHECK(example.read("isle_minimap.png").starts_with("\x89PNG"));

    check_fails(difbuild(example, {"minimap", "isle_minimap.png", "--positions", "landmarks.csv"}),
                "give `frame`");
    example.edit("landmarks.csv", "1052", "east");
    check_fails(difbuild(example, {"minimap", "isle", "--positions", "landmarks.csv"}),
                "landmarks.csv:3: error: x is 'east'");
    example.write("levels/Gull_Island_001.rfa", example.read("levels/Gull_Island_001.rfa").substr(0, 200));
    check_fails(difbuild(example, {"minimap", "levels/Gull_Island.rfa"}),
                "levels/Gull_Island_001.rfa: error:");
}

TEST_CASE("minimap: a real level gives the same picture from its folder and from its archive") {
    const auto corpus = shared_path("corpus/battlefield");
    if (!corpus) return;
    const Folder folder;
    for (const auto& [level, output] :
         {std::array{"/GC_Mos_Entha", "a.png"}, std::array{"/made/GC_Mos_Entha.rfa", "b.png"}}) {
        CHECK(difbuild(folder, {"minimap", *corpus + level, "--objects", "control-points", "-o", output})
                  .status == 0);
    }
    CHECK((folder.read("a.png") == folder.read("b.png")));
}

TEST_CASE("randomize: the rule and the command agree, and a clock seed dirties nothing") {
    const Example example("randomize");
    example.build();
    CHECK(difbuild(example, {"randomize", "arena.wad", "-M2", "-Whorde.weights", "-Ck", "-o", "a.wad"})
              .status == 0);
    CHECK((example.read("a.wad") == example.read("dist/horde.wad")));
    example.edit("horde.weights", "imp 12", "imp 0");
    CHECK(example.build().outputs() == "dist/horde.wad");

    example.edit("difbuild.yaml", "seed: k, ", "");
    const Run first = difbuild(example);
    const Bytes record = example.read("dist/shuffled.seed");
    const std::string seed = record.substr(0, record.size() - 1);
    CHECK(first.says("the seed, from the clock, is " + seed));
    CHECK(difbuild_json(example).events("stage").empty());
    CHECK(difbuild(example, {"randomize", "arena.wad", "-C" + seed, "-o", "a.wad"}).status == 0);
    CHECK((example.read("a.wad") == example.read("dist/shuffled.wad")));
}

TEST_CASE("randomize: in place it always starts from the original, which -D brings back") {
    const Example example("randomize");
    const Bytes original = example.read("arena.wad");
    example.write("DOOM.WAD", original);
    check_fails(difbuild(example, {"randomize"}), "usage:", 2);
    check_fails(difbuild(example, {"randomize", "-M2"}), "needs a file of weights", 2);
    check_fails(difbuild(example, {"randomize", "-M3"}), "no mode 3", 2);
    check_fails(difbuild(example, {"randomize", "-o", "./DOOM.WAD"}), "would replace", 2);
    check_fails(difbuild(example, {"randomize", "-M2", "-Wdifbuild.yaml"}),
                "difbuild.yaml:2: error: no monster");
    check_fails(difbuild(example, {"randomize", "-D"}), "nothing to restore");
    CHECK((example.read("DOOM.WAD") == original));

    CHECK(difbuild(example, {"randomize", "-Ck", "-M1"}).status == 0);
    const Bytes first = example.read("DOOM.WAD");
    CHECK((first != original));
    CHECK(difbuild(example, {"randomize", "-M1"}).says("with the seed "));
    CHECK(difbuild(example, {"randomize", "-M1", "doom.wad", "-Ck"}).status == 0);
    CHECK((example.read("DOOM.WAD") == first));
    CHECK(difbuild(example, {"randomize", "-M9", "-D"}).status == 0);
    CHECK((example.read("DOOM.WAD") == original));
    CHECK_FALSE(example.has("DOOM.WAD.originals"));
}

// Whether the engine plays a second of the level, on the hardest skill and without a complaint.
bool plays(const Folder& folder, const std::string& engine, const std::string& iwad, const std::string& wad,
           char episode, char map) {
    folder.write("idle.lmp",
                 Bytes{109, 3, episode, map, 0, 0, 0, 0, 0, 1, 0, 0, 0} + Bytes(4 * 35, '\0') + '\x80');
    const Run result = run({folder.path(),
                            {engine, "-iwad", iwad, "-file", wad, "-timedemo", "idle.lmp", "-nodraw",
                             "-nosound", engine.ends_with("dsda-doom") ? "-nomusic" : "-nogui"},
                            {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", "HOME=" + folder.path(),
                             "XDG_DATA_HOME=" + folder.path()}});
    return result.says("imed 35 gametics") && !result.says("Unknown");
}

TEST_CASE("randomize: the results run in Doom") {
    const auto first = freedoom(1);
    const auto second = freedoom(2);
    if (!first || !second) return;
    const Example example("randomize");
    example.build();
    CHECK(difbuild(example, {"randomize", *first, "-Ck", "-M1", "--iwad", *second, "-o", "1.wad"}).status ==
          0);
    CHECK(difbuild(example, {"randomize", *second, "-Ck", "-o", "2.wad"}).status == 0);
    for (const std::string engine : {"/usr/games/chocolate-doom", "/usr/games/dsda-doom"}) {
        if (!std::filesystem::exists(linux_path(engine))) continue;
        CAPTURE(engine);
        CHECK(plays(example, engine, *second, "dist/horde.wad", 1, 1));
        CHECK(plays(example, engine, *first, "1.wad", 1, 8));
        CHECK(plays(example, engine, *second, "2.wad", 1, 7));
    }
}

// It starts an engine 136 times, so it runs only with --no-skip.
TEST_CASE("randomize: all 68 levels of Freedoom run in both engines" * doctest::skip()) {
    const Folder folder;
    for (const int game : {1, 2}) {
        const std::string iwad = freedoom(game).value_or("");
        REQUIRE(difbuild(folder, {"randomize", iwad, "-Ck", "-o", "out.wad"}).status == 0);
        for (int level = 0; level < (game == 1 ? 36 : 32); ++level) {
            CAPTURE(level);
            const auto episode = static_cast<char>(game == 1 ? level / 9 + 1 : 1);
            const auto map = static_cast<char>(game == 1 ? level % 9 + 1 : level + 1);
            for (const char* engine : {"/usr/games/chocolate-doom", "/usr/games/dsda-doom"})
                CHECK_MESSAGE(plays(folder, engine, iwad, "out.wad", episode, map), engine);
        }
    }
}

}  // namespace
}  // namespace difbuild::test
