// Missions in bundles, in each layout.
#include <doctest/doctest.h>

#include "missions.h"

namespace difbuild::test {
namespace {

const std::string hill = "marble/data/missions/custom/hill.mis";
const std::string thumbnail = "marble/data/missions/custom/hill.png";
const std::string crate = interior_object("~/data/interiors/crate.dif");
const std::string stock_sky = object_text("Sky", "materialList", "~/data/skies/sky_day.dml");

// The project is in "mine", beside a stock game. Its bundle is a folder.
struct Shipping {
    explicit Shipping(const std::string& layout, const std::string& target, const std::string& more = "") {
        write("difbuild.yaml", fmt::format("options: {{target: {}}}\nstock: [../game]\n"
                                           "bundles:\n  hill: {{output: out, layout: {}, include: [{}{}]}}\n",
                                           target, layout, hill, more));
        outer.write("game/marble/data/skies/dusk.dml", "dusk_up");
        outer.write("game/marble/data/skies/dusk_up.png", png(16));
        write("marble/data/interiors/crate.map", crate_map("wood"));
        write("marble/data/interiors/wood.png", png(16));
        write(thumbnail, png(128));
    }

    void write(const std::string& path, ByteView bytes) const { outer.write("mine/" + path, bytes); }
    Run build() const { return difbuild(outer, {"-C", "mine"}); }
    Words packed() const {
        const Run run = build();
        REQUIRE_MESSAGE(run.status == 0, run.err);
        return outer.files("mine/out");
    }
    bool holds(const std::string& file, const std::string& text) const {
        return outer.read("mine/out/" + file).find(text) != std::string::npos;
    }
    void check_refused(const std::string& reason) const {
        const Run run = build();
        CHECK_MESSAGE((run.status == 1 && run.says(reason)), reason, "\n", run.err);
        CHECK(!outer.has("mine/out"));
    }

    Folder outer;
};

TEST_CASE("a mission in a bundle brings all that it needs, less what is stock") {
    const Shipping level("game", "tge");
    level.write("marble/data/shapes/tree.dts", shape_with({"bark"}));
    level.write("marble/data/shapes/bark.png", png(16));
    level.write("marble/data/shapes/unused.png", png(16));
    level.write(hill, mission_text(crate + object_text("TSStatic", "shapeName", "~/data/shapes/tree.dts") +
                                   object_text("Sky", "materialList", "~/data/skies/dusk.dml")));
    Words files{"marble/data/interiors/crate.dif", "marble/data/interiors/wood.png", hill,
                "marble/data/shapes/bark.png",     "marble/data/shapes/tree.dts",    "out.contents.json"};
    CHECK(level.packed() == files);

    // A copy of a stock file stays out, until it differs.
    level.write("marble/data/skies/dusk.dml", "dusk_up");
    CHECK(level.packed() == files);
    level.write("marble/data/skies/dusk.dml", "dusk_up\n");
    files.insert(files.end() - 1, "marble/data/skies/dusk.dml");
    CHECK(level.packed() == files);

    level.write("marble/data/shapes/bark.png", png(16, 200));
    CHECK(difbuild_json(level.outer, {"-C", "mine"}).stages() == "bundle");
    CHECK(level.outer.read("mine/out/marble/data/shapes/bark.png") == png(16, 200));
}

TEST_CASE("what a mission lacks is a warning in a game's bundle, which is still packed") {
    const Shipping level("game", "tge");
    level.write("marble/data/shed.dif", foreign_interior("tin"));
    level.write("marble/data/cut.dif", "no interior");
    level.write(hill, mission_text(interior_object("~/data/interiors/crat.dif") +
                                   interior_object("~/data/shed.dif") + interior_object("~/data/cut.dif")));
    const Run run = level.build();
    CHECK((run.status == 0 && !run.says("error")));
    for (const char* text :
         {"hill.mis:6: warning: interior", "shed.dif: warning: texture 'tin' was not found",
          "hill.mis:8: warning: interior '~/data/cut.dif' cannot be read"}) {
        CHECK_MESSAGE(run.says(text), run.err);
    }
    CHECK(level.packed() == Words{hill, "marble/data/shed.dif", "out.contents.json"});
    level.write(hill, "new SimGroup() {");
    CHECK(level.packed() == Words{hill, "out.contents.json"});
}

TEST_CASE("a Torque game's old interior, which is laid out as Tribes 2's, keeps its texture beside it") {
    const Shipping level("game", "tge");
    level.write("marble/data/interiors/tube/tube.dif", foreign_interior("tin", "tribes2"));
    level.write("marble/data/interiors/tube/tin.png", png(16));
    level.write(hill, mission_text(interior_object("~/data/interiors/tube/tube.dif")));
    CHECK(level.packed() == Words{"marble/data/interiors/tube/tin.png", "marble/data/interiors/tube/tube.dif",
                                  hill, "out.contents.json"});
}

TEST_CASE("a Tribes 2 mission brings its terrain and its spawn graph") {
    const Folder game;
    game.write("difbuild.yaml", "bundles:\n  a: {output: out, include: [base/missions/a.mis]}\n");
    game.write("base/missions/a.mis",
               "// MissionTypes = DM\n" + mission_text(object_text("TerrainBlock", "terrainFile", "b.ter")));
    game.write("base/terrains/b.ter", terrain_with({"Moss"}));
    game.write("base/terrains/a.spn", "");
    game.write("base/textures/terrain/moss.png", png(16));
    REQUIRE(difbuild(game).status == 0);
    CHECK(game.files("out/base") ==
          Words{"missions/a.mis", "terrains/a.spn", "terrains/b.ter", "textures/terrain/moss.png"});
}

TEST_CASE("a Marbleland upload holds the level's own files, once each, and nothing else") {
    const Shipping level("marbleland", "mbg", ", notes.txt");
    level.write("notes.txt", "");
    level.write("marble/data/rules.cs", "");
    level.write("marble/data/shapes/tree.dts", shape_with({"wood"}));
    level.write("marble/data/shapes/wood.png", png(16));
    const std::string text =
        "// @include \"~/data/rules.cs\"\n"
        "datablock StaticShapeData(Tree) { shapeFile = \"~/data/shapes/tree.dts\"; };\n" +
        mission_text(stock_sky + crate);
    level.write(hill, text);
    CHECK(level.build().says("notes.txt: warning: left out"));
    CHECK(level.packed() == Words{"data/interiors/crate.dif", "data/missions/custom/hill.mis",
                                  "data/missions/custom/hill.png", "data/rules.cs", "data/shapes/tree.dts",
                                  "data/wood.png"});
    CHECK(level.outer.read("mine/out/data/missions/custom/hill.mis") == text);
}

TEST_CASE("a Marbleland upload moves an interior that lies in no data folder, and corrects its own mission") {
    const Shipping level("marbleland", "mbg");
    level.write("levels/hut.map", Hut{}.text());
    level.write("levels/wall.png", png(16));
    level.write("levels/floor.png", png(16));
    const std::string text =
        mission_text(interior_object("levels/hut.dif") +
                     object_text("PathedInterior", "interiorResource", "levels/hut.dif"));
    level.write(hill, text);
    CHECK(level.packed() == Words{"data/interiors/floor.png", "data/interiors/hut.dif",
                                  "data/interiors/wall.png", "data/missions/custom/hill.mis",
                                  "data/missions/custom/hill.png"});
    CHECK(level.holds("data/missions/custom/hill.mis", R"(interiorFile = "~/data/interiors/hut.dif";)"));
    CHECK(
        level.holds("data/missions/custom/hill.mis", R"(Resource = $usermods @ "/data/interiors/hut.dif";)"));
    CHECK(level.outer.read("mine/" + hill) == text);
}

TEST_CASE("what Marbleland would refuse is an error") {
    const Shipping level("marbleland", "mbg");
    const auto refuses = [&](const std::string& text, const std::string& reason) {
        level.write(hill, text);
        level.check_refused(reason);
    };
    const std::string whole = mission_text(crate);
    refuses(whole.substr(whole.find('\n')), "without its markers");
    refuses(mission_text("};\nnew SimGroup() {\n"), "holds all the objects");
    refuses(mission_text(crate, "name = \"Hill\";"),
            "hill.mis:3: error: Marbleland refuses a level with no artist");
    refuses(mission_text(crate, R"(name = ""; artist = "Ann";)"), "with no name");
    refuses(mission_text(crate, R"(name = "H"; artist = "A"; music = "a.ogg";)"),
            "sound 'a.ogg' was not found");
    refuses(mission_text(interior_object("~/data/gone.dif")), "hill.mis:6: error: interior");
    refuses(mission_text(interior_object("./../../interiors/crate.dif")), "write ~/data/interiors/crate.dif");
    refuses(mission_text("new TSStatic() { shapeName = pick(); };\n"), "cannot work out pick()");
    refuses(whole + "}", "closes nothing");

    const std::string tree = object_text("TSStatic", "shapeName", "~/data/shapes/tree.dts");
    level.write("marble/data/shapes/tree.dts", shape_with({"wood"}));
    level.write("marble/data/shapes/wood.png", png(16, 200));
    refuses(mission_text(crate + tree), "by their names alone");
    level.write("marble/data/shapes/wood.jpg", image::write_jpeg(flat_image(16, 16), 90));
    refuses(mission_text(crate + tree), "cannot tell whether 'wood' means");
    level.write("marble/data/shapes/tree.dts", shape_with({"moss"}));
    level.write("marble/data/shapes/moss.gif", "GIF89a");
    refuses(mission_text(tree), "moss.gif: error: Marbleland takes no image of this kind");
    level.write("marble/data/shapes/tree.dts", shape_with({"hill"}));
    level.write("marble/data/shapes/hill.jpg", image::write_jpeg(flat_image(16, 16), 90));
    refuses(mission_text(tree), "would take this thumbnail for the texture 'hill'");

    level.write(thumbnail, image::write_jpeg(flat_image(128, 128), 90));
    refuses(whole, "is not the PNG that its name says");
    level.outer.remove("mine/" + thumbnail);
    refuses(whole, "no thumbnail");
    level.write(thumbnail, png(64));
    const Run run = level.build();
    CHECK((run.status == 0 && run.says("as small as 64x64")));

    level.write("difbuild.yaml", "bundles:\n  a: {output: a.zip, include: [marble], layout: marbleland}\n");
    CHECK(level.build().says("error: an upload is made of a mission"));
}

const std::string ultra_details = R"(include = "1"; guid = "{01234567-89AB-cdef-0123-456789abcdef}";)";
const std::string start = "new SimGroup(SpawnPoints) { new StaticShape() { dataBlock = StartPad; }; };\n";

TEST_CASE("an OpenMBU upload is flat, with a material for each texture of its own") {
    const Shipping level("openmbu", "mbu");
    level.write("marble/data/shapes/tree.dts", shape_with({"bark"}));
    level.write("marble/data/shapes/bark.png", png(16));
    level.write(hill,
                mission_text(start + crate + interior_object("~/data/missions/parts/arch_4_corner.dif") +
                                 object_text("TSStatic", "shapeName", "~/data/shapes/tree.dts") +
                                 object_text("Sky", "materialList", "~/data/skies/sky_beginner.dml"),
                             ultra_details));
    CHECK(level.packed() ==
          Words{"bark.png", "crate.dif", "hill.mat.json", "hill.mis", "tree.dts", "wood.png"});
    for (const char* text :
         {"\"./crate.dif\"", "\"./tree.dts\"", "\"~/data/missions/parts/arch_4_corner.dif\""})
        CHECK(level.holds("hill.mis", text));
    for (const char* text : {R"("mapTo": "wood")", R"("./wood")", R"("mapTo": "bark")", R"("./bark")"})
        CHECK(level.holds("hill.mat.json", text));

    level.write("marble/data/missions/custom/hill.mat.json",
                R"({"materials": {"ice": {"mapTo": "wood", "baseTex": ["./ice"], "friction": 0.25}}})");
    level.write("marble/data/missions/custom/ice.png", png(16));
    CHECK(level.packed() ==
          Words{"bark.png", "crate.dif", "hill.mat.json", "hill.mis", "ice.png", "tree.dts"});
    for (const char* text : {R"("friction": 0.25)", R"("./ice")", R"("./bark")"})
        CHECK(level.holds("hill.mat.json", text));
    CHECK(!level.holds("hill.mat.json", "./wood"));
}

TEST_CASE("what OpenMBU would not list or play is an error") {
    const Shipping level("openmbu", "mbu");
    const auto refuses = [&](const std::string& text, const std::string& reason) {
        level.write(hill, text);
        level.check_refused(reason);
    };
    refuses(mission_text(start, ultra_details + " include = 0;"), "add include");
    refuses(mission_text(start, ultra_details + " guid = \"12\";"), "a guid of its own");
    refuses(mission_text(crate, ultra_details), "no place to start");
    refuses(mission_text(start, ultra_details + " // Mine."), "hill.mis:4: error: the game's menu");
    refuses("new SimGroup(MissionGroup) {\n" + start + "new ScriptObject(MissionInfo) { " + ultra_details +
                " };};",
            "hill.mis:3: error: the game's menu");
    refuses("new SimGroup(MissionGroup) {\n" + start + "};", "the level's details must stand");
    refuses(mission_text(start + interior_object("./gone.dif"), ultra_details),
            "hill.mis:7: error: interior");

    level.write("marble/data/more/crate.map", crate_map("edge", 64));
    level.write("marble/data/more/edge.png", png(16));
    refuses(mission_text(start + crate + interior_object("~/data/more/crate.dif"), ultra_details),
            "a zip without folders");
    level.write("marble/data/missions/custom/hill.mat.json",
                R"({"materials": {"m": {"mapTo": "wood", "baseTex": ["~/data/more/edge"]}}})");
    refuses(mission_text(start + crate, ultra_details), "write ./edge");
}

}  // namespace
}  // namespace difbuild::test
