// deps, users, graph and check on missions.
#include "missions.h"

#include <doctest/doctest.h>

#include <algorithm>

namespace difbuild::test {
namespace {

const std::string hill = "mod/data/missions/hill.mis";

// "KIND PATH" for each dependency of the mission, with ? and the name for one that was not found.
Words followed(const Folder& project, const std::string& mission = hill, Words options = {}) {
    options.insert(options.begin(), {"deps", mission});
    const Run run = difbuild_json(project, options);
    CHECK_MESSAGE(run.status == 0, run.out);
    Words found;
    for (const Event& event : run.events("dependency")) {
        CHECK(event["target"] == mission);
        found.push_back(event["kind"] + " " +
                        (event["path"] == "null" ? "?" + event["name"] : event["path"]));
    }
    return found;
}

struct Level : Folder {
    Level() {
        write("mod/data/interiors/crate.map", crate_map("wood"));
        write("mod/data/interiors/shed/shed.dif", foreign_interior("tin"));
        write("mod/data/shapes/tree.dts", shape_with({"bark", "glow.ifl"}));
        write("mod/data/shapes/glow.ifl", "glow1.png 4\r\nglow2 4\r\nglow1.png 4\r\n");
        write("mod/data/skies/Day.dml", "old/up\r\n\r\nunread\r\n");
        write("mod/data/missions/hill.ter", terrain_with({"common/grass", "gone/rock"}));
        for (const char* image :
             {"interiors/wood.png", "tin.png", "shapes/bark.png", "shapes/glow1.png", "shapes/glow2.png",
              "skies/up.png", "missions/rock.png", "water/sea.v2.png"}) {
            write(std::string("mod/data/") + image, png(16));
        }
        write("common/grass.png", png(16));
        write(hill, mission_text(interior_object("~/data/interiors/crate.dif") +
                                 "new InteriorInstance() { interiorFile = $usermods @ "
                                 "\"/data/interiors/shed/shed.dif\"; };\n" +
                                 object_text("TSStatic", "shapeName", "mod/data/shapes/tree.dts") +
                                 object_text("Sky", "materialList", "~/data/SKIES/day.dml") +
                                 object_text("TerrainBlock", "terrainFile", "./hill.ter") +
                                 object_text("WaterBlock", "surfaceTexture", "./../Water/sea.v2") +
                                 object_text("WaterBlock", "envMapTexture", "~/data/dead")));
    }
};

TEST_CASE_FIXTURE(Level, "deps follows a mission to its files and their textures, built or not") {
    const Words all{"interior mod/data/interiors/crate.dif",
                    "texture mod/data/interiors/wood.png",
                    "interior mod/data/interiors/shed/shed.dif",
                    "texture mod/data/tin.png",
                    "shape mod/data/shapes/tree.dts",
                    "texture mod/data/shapes/bark.png",
                    "texture mod/data/shapes/glow.ifl",
                    "texture mod/data/shapes/glow1.png",
                    "texture mod/data/shapes/glow2.png",
                    "sky mod/data/skies/Day.dml",
                    "texture mod/data/skies/up.png",
                    "terrain mod/data/missions/hill.ter",
                    "texture common/grass.png",
                    "texture mod/data/missions/rock.png",
                    "texture mod/data/water/sea.v2.png"};
    CHECK(followed(*this) == all);
    CHECK(!has("mod/data/interiors/crate.dif"));
    REQUIRE(difbuild(*this).status == 0);
    CHECK(followed(*this) == all);
}

TEST_CASE_FIXTURE(Level, "users and graph know missions") {
    CHECK(difbuild(*this, {"users", "mod/data/shapes/glow2.png"}).out == hill + "\n");
    CHECK(difbuild(*this, {"users", "mod/data/interiors/wood.png"}).out ==
          "mod/data/interiors/crate.dif\n" + hill + "\n");
    const Run graph = difbuild(*this, {"graph", "mod/data/missions"});
    for (const char* edge : {R"("mod/data/skies/Day.dml" -> "mod/data/missions/hill.mis" [label="sky"])",
                             R"("mod/data/skies/up.png" -> "mod/data/skies/Day.dml" [label="texture"])",
                             R"("mod/data/interiors/crate.map" -> "mod/data/interiors/crate.dif")"}) {
        CHECK_MESSAGE(graph.says(edge), graph.out);
    }
}

TEST_CASE_FIXTURE(Level, "check finds nothing wrong with a whole mission, and counts its images as used") {
    write("mod/data/interiors/bark.png", png(16));
    write("mod/data/interiors/tree.dts", shape_with({"bark"}));
    write("mod/b.mis", mission_text(object_text("TSStatic", "shapeName", "~/data/interiors/tree.dts")));
    const Run run = difbuild(*this, {"check"});
    CHECK_MESSAGE(run.says("1 target and 2 missions checked, 0 errors, 0 warnings"), run.err);
    CHECK(run.says("hill.mis:9: note: the file is spelled mod/data/skies/Day.dml"));
    CHECK(!run.says("unused"));
}

TEST_CASE_FIXTURE(Level, "a dangling reference is a warning at its line, with the nearest name") {
    remove("mod/data/tin.png");
    write("mod/data/interiors/shed/tim.png", png(16));
    write("mod/data/shapes/cut.dts", shape_with({"bark"}).substr(0, 40));
    write(hill, mission_text(interior_object("~/data/interiors/crat.dif") +
                             interior_object("~/data/interiors/shed/shed.dif") +
                             object_text("Sky", "materialList", "~/data/sky/day.dml") +
                             object_text("TSStatic", "shapeName", "~/data/shapes/cut.dts") +
                             object_text("TSStatic", "shapeName", "~/../../secret.dts") +
                             object_text("PathedInterior", "interiorResource", "~/data/interiors/crate.dif") +
                             object_text("Sun", "texture[0]", "special/stale")));
    const Run run = difbuild_json(*this, {"check", hill});
    CHECK(run.status == 0);
    const Words expected{"did you mean mod/data/interiors/crate.dif?",
                         "did you mean mod/data/interiors/shed/tim.png?",
                         "did you mean mod/data/skies/Day.dml?",
                         "cannot be read",
                         "outside the game's folder",
                         "crate.dif has 0 moving parts"};
    const std::vector<Event> warnings = run.events("diagnostic");
    REQUIRE_MESSAGE(warnings.size() == expected.size(), run.out);
    for (std::size_t i = 0; i < expected.size(); ++i) {
        CHECK((warnings[i]["severity"] == "warning" && warnings[i]["file"] == hill));
        CHECK(warnings[i]["line"] == std::to_string(6 + i));
        CHECK_MESSAGE(warnings[i]["message"].find(expected[i]) != std::string::npos, warnings[i]["message"]);
    }
}

TEST_CASE_FIXTURE(Level, "a plain build leaves missions alone, and a broken one fails no command") {
    write(hill, "new SimGroup(MissionGroup) {\n  name = \"open;\n};\n");
    write("mod/b.mis", mission_text(interior_object("~/gone.dif")));
    const Run build = difbuild(*this);
    CHECK((build.status == 0 && build.says("1 built") && !build.says(".mis")));
    for (const char* command : {"check", "deps", "graph"}) {
        const Run run = difbuild(*this, {command});
        CHECK((run.status == 0 && run.says("hill.mis:2: warning: this text has no closing quote")));
    }
}

TEST_CASE_FIXTURE(Level, "a mission's script is never run, and its list is said to be incomplete") {
    write(hill, "exec(\"./more.cs\");\n// @include \"./more.cs\"\n" +
                    mission_text("new TSStatic() { shapeName = pick(); };\n"));
    write("mod/data/missions/more.cs", "quit();");
    CHECK(followed(*this) == Words{"file mod/data/missions/more.cs"});
    for (const char* command : {"check", "deps"}) {
        const Run run = difbuild(*this, {command, hill});
        CHECK((run.says("hill.mis:1: note:") && run.says("may be incomplete")));
        CHECK(run.says("hill.mis:8: note: only the running game can work out pick()"));
    }
}

TEST_CASE_FIXTURE(Level, "a mission that a command makes is checked as it would be, and listed as it was") {
    write("rules/stamp.yaml",
          "match: '**/*.draft'\noutputs: {mission: '{dir}/{stem}.mis'}\n"
          "stages: [{name: copy, command: [cp, '{source}', '{mission}']}]\n");
    const std::string draft = "mod/data/missions/made.draft", made = "mod/data/missions/made.mis";
    write(draft, mission_text(interior_object("~/data/interiors/crate.dif")));
    CHECK(difbuild(*this, {"deps", made}).says("made.mis: note: this mission's files can be listed once"));
    REQUIRE(difbuild(*this).status == 0);
    const Words built{"source " + draft, "interior mod/data/interiors/crate.dif",
                      "texture mod/data/interiors/wood.png"};
    CHECK(followed(*this, made) == built);
    CHECK(difbuild(*this, {"users", "mod/data/interiors/crate.dif"}).out == made + "\n" + hill + "\n");

    write(draft, mission_text(interior_object("~/data/interiors/gone.dif")));
    CHECK(followed(*this, made) == built);
    CHECK(difbuild(*this, {"deps", made}).says("as of the last build"));
    CHECK(difbuild(*this, {"check", draft}).says("made.mis:6: warning: interior"));
}

TEST_CASE_FIXTURE(Level, "an empty mission is a warning, and one of pure script is not") {
    write(hill, "");
    CHECK(difbuild(*this, {"check", hill}).says("hill.mis: warning: this mission is empty"));
    write("difbuild.yaml", "bundles: {hill: {output: hill.zip, include: [" + hill + "]}}");
    CHECK(difbuild(*this, {"hill.zip"}).says("hill.mis: warning: this mission is empty"));
    write(hill, "exec(\"./real.cs\");");
    CHECK(difbuild(*this, {"check", hill}).says("0 warnings"));
}

TEST_CASE("a mission is followed to the parts of a split map, and must place them all") {
    const Folder project;
    project.write("difbuild.yaml",
                  "options: {split: auto}\n"
                  "bundles:\n  a: {output: out, include: [mod/a.mis]}\n");
    project.write("mod/town.map", row_of_rooms(260));
    project.write("mod/wall.png", png(16));
    project.write("mod/a.mis", mission_text(interior_object("~/town.dif")));
    CHECK(difbuild(project, {"check", "mod/a.mis"}).says("a.mis:6: warning: this interior's map was split"));

    project.write("mod/a.mis", mission_text(interior_object("~/town-2.dif") + interior_object("~/town.dif")));
    const Run check = difbuild(project, {"check", "mod/a.mis"});
    CHECK_MESSAGE((check.status == 0 && !check.says("a.mis:")), check.err);
    REQUIRE(difbuild(project).status == 0);
    CHECK(project.files("out/mod") == Words{"a.mis", "town-2.dif", "town.dif", "wall.png"});
    CHECK(followed(project, "mod/a.mis") == Words{"interior mod/town-2.dif", "texture mod/wall.png",
                                                  "interior mod/town.dif", "texture mod/wall.png"});
}

TEST_CASE_FIXTURE(Level, "check says once what keeps a mission from an upload") {
    write("difbuild.yaml", "bundles:\n  a: {output: a.zip, layout: marbleland, include: [" + hill + "]}\n");
    write(hill, mission_text(interior_object("~/data/gone.dif")));
    const Run run = difbuild(*this, {"check"});
    CHECK((run.says("hill.mis:6: error: interior") && !run.says("hill.mis:6: warning")));
}

TEST_CASE_FIXTURE(Level, "a depfile of targets names no mission, and one of a mission names its files") {
    REQUIRE(difbuild(*this, {"deps", "--depfile", "all.d"}).status == 0);
    CHECK(read("all.d").find(".mis") == std::string::npos);
    REQUIRE(difbuild(*this, {"deps", hill, "--depfile", "hill.d"}).status == 0);
    CHECK(read("hill.d").starts_with(hill + ":"));
    CHECK(read("hill.d").find("mod/data/skies/up.png") != std::string::npos);
}

TEST_CASE_FIXTURE(Level, "a misspelt mission on the command line gets the nearest name") {
    const Run run = difbuild(*this, {"check", "mod/data/missions/hil.mis"});
    CHECK((run.status == 2 && run.says("did you mean '" + hill + "'?")));
}

TEST_CASE("Tribes 2 puts a fixed folder before each name, in the mission's mod and then in base") {
    const Folder game;
    game.write("base/interiors/fort.dif", foreign_interior("dox/wall", "tribes2"));
    game.write("mod/shapes/rock.dts", shape_with({"skins\\rock"}));
    game.write("base/terrains/a.ter", terrain_with({"terrain.Lush.Moss", "Lush.Sand"}));
    game.write("base/textures/day.dml", "lush/skies/up.png");
    game.write("base/audio/fx/wind.wav", "");
    for (const char* image :
         {"dox/wall", "skins/rock", "terrain/lush.moss", "terrain/lush.sand", "lush/skies/up"})
        game.write(fmt::format("base/textures/{}.png", image), png(16));
    const std::string text = mission_text(
        interior_object("fort.dif") + object_text("TSStatic", "shapeName", "rock.dts") +
        object_text("TerrainBlock", "terrainFile", "a.ter") + object_text("Sky", "materialList", "day.dml") +
        object_text("AudioEmitter", "fileName", "fx/wind.wav") +
        object_text("WaterBlock", "envMapTexture", "lush/cloud"));
    const Words all{"interior base/interiors/fort.dif",
                    "texture base/textures/dox/wall.png",
                    "shape mod/shapes/rock.dts",
                    "texture base/textures/skins/rock.png",
                    "terrain base/terrains/a.ter",
                    "texture base/textures/terrain/lush.moss.png",
                    "texture base/textures/terrain/lush.sand.png",
                    "sky base/textures/day.dml",
                    "texture base/textures/lush/skies/up.png",
                    "sound base/audio/fx/wind.wav",
                    "texture ?lush/cloud"};
    game.write("mod/missions/a.mis", text);
    CHECK(followed(game, "mod/missions/a.mis", {"--target", "tribes2"}) == all);
    game.write("mod/missions/a.mis", "// MissionTypes = CTF\n" + text);
    CHECK(followed(game, "mod/missions/a.mis") == all);
}

TEST_CASE("a mission's mod may be the project itself, or lie deeper in it") {
    for (const std::string mod : {"", "games/gold/marble/"}) {
        const Folder project;
        project.write(mod + "data/skies/a.dml", "");
        project.write(mod + "data/skies/b.dml", "");
        project.write(mod + "data/missions/a.mis",
                      mission_text(object_text("Sky", "materialList", "~/data/skies/a.dml") +
                                   object_text("Sky", "materialList", "marble/data/skies/b.dml")));
        CHECK(followed(project, mod + "data/missions/a.mis") ==
              Words{"sky " + mod + "data/skies/a.dml", "sky " + mod + "data/skies/b.dml"});
    }
}

TEST_CASE("Marble Blast's missions find stock files, and Gold's platforms need a whole path") {
    const Folder outer;
    outer.write("pq/platinum/data/interiors_mbg/ramp.dif", "never opened");
    outer.write("pq/platinum/data/sound/music/Tune.ogg", "");
    outer.write("mine/difbuild.yaml", "options: {target: mbg}\nstock: [../pq]\n");
    outer.write(
        "mine/marble/data/missions/a.mis",
        mission_text(object_text("Sky", "materialList", "~/data/skies/sky_day.dml") +
                         object_text("PathedInterior", "interiorResource", "~/data/interiors/ramp.dif"),
                     "music = \"tune.ogg\";"));
    const Run run = difbuild(outer, {"-C", "mine", "check"});
    CHECK_MESSAGE(run.says("0 errors, 1 warning"), run.err);
    CHECK(run.says("a.mis:7: warning: Marble Blast Gold expands neither"));
    CHECK(difbuild(outer, {"-C", "mine", "deps"}).says("../pq/platinum/data/interiors_mbg/ramp.dif"));
}

TEST_CASE("OpenMBU's missions lead through materials to their images") {
    const Folder project;
    project.write("difbuild.yaml", "options: {target: mbu}\n");
    project.write("marble/a/tree.dts", shape_with({"bark", "edge_white"}));
    project.write("marble/a/a.mat.json", R"({"materials": {"m": {"mapTo": "bark", "baseTex": ["./oak"]}}})");
    project.write("marble/a/oak.png", png(16));
    project.write("marble/a/a.mis", mission_text(object_text("TSStatic", "shapeName", "./tree.dts")));
    CHECK(difbuild(project, {"users", "marble/a/oak.png"}).out == "marble/a/a.mis\n");
    CHECK(difbuild(project, {"check"}).says("0 warnings"));
}

}  // namespace
}  // namespace difbuild::test
