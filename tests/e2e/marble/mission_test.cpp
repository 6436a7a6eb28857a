// What the rule marble-level writes for each game.
#include <set>

#include "formats/dif/dif.h"
#include "plank.h"

namespace difbuild::test::marble {
namespace {

TEST_CASE_FIXTURE(Plank, "a map becomes a whole Gold mission") {
    details.insert(details.end(), {"desc", "Roll on.", "GOLDTIME", "4000.0", "sun_direction", "0, 1, -1"});
    build(pads + gem_at("16 256 4") + entity_text("light_omni", {"origin", "0 0 64"}) +
          entity_text("TimeTravelItem", {"origin", "0 64 0", "timeBonus", "3000", "_tb_group", "7"}));
    CHECK(text.find("\n   new ScriptObject(MissionInfo) {\n") != std::string::npos);
    CHECK(named("MissionInfo").value("desc") == "Roll on.");
    CHECK(named("MissionInfo").value("goldTime") == "4000");
    CHECK(named("MissionInfo").find("sun_direction") == nullptr);
    CHECK(only("Sky").value("materialList") == "~/data/skies/sky_day.dml");
    CHECK(only("Sun").value("direction") == "0 1 -1");
    CHECK(only("InteriorInstance").value("interiorFile") == "~/data/interiors/plank/plank.dif");
    CHECK(named("StartPoint").value("dataBlock") == "StartPad");
    CHECK(named("EndPoint").value("position") == "0 16 0");
    CHECK(values(all("Item"), "position") == "0.5 8 0.125, 0 2 0");
    CHECK(values(all("Item"), "static") == "1, 1");
    CHECK(only("TimeTravelItem").value("timeBonus") == "3000");
    CHECK(only("TimeTravelItem").find("_tb_group") == nullptr);
    CHECK(only("InBoundsTrigger").value("position") == "-7 23 -4");
    CHECK(only("InBoundsTrigger").value("scale") == "14 30 21");
}

TEST_CASE_FIXTURE(Plank, "angles become a clockwise turn about an axis") {
    std::string fans;
    for (const Words& keys : {Words{"angles", "0 -90 0"},
                              {"angles", "90 0 0"},
                              {"angles", "0 0 180"},
                              {"angles", "0 90 90"},
                              {"angle", "270"},
                              {"rotation", "0 2 0 30"},
                              {"angles", "0 360 0"}})
        fans += entity_text("DuctFan", keys);
    build(pads + fans);
    CHECK(values(all("DuctFan"), "rotation") ==
          "0 0 1 90, 0 -1 0 90, 1 0 0 180, -0.57735 -0.57735 -0.57735 120, "
          "0 0 1 90, 0 1 0 30, 1 0 0 0");
}

TEST_CASE_FIXTURE(Plank, "the geometry scale applies, and a layer that is not exported is left out") {
    details.insert(details.end(), {"geometry_scale", "64"});
    build(pads +
          entity_text("func_group",
                      {"_tb_type", "_tb_layer", "_tb_id", "2", "_tb_layer_omit_from_export", "1"}) +
          entity_text("GemItem", {"origin", "0 0 0", "_tb_layer", "2"}));
    CHECK(named("EndPoint").value("position") == "0 8 0");
    CHECK(all("Item").empty());
}

TEST_CASE_FIXTURE(Plank, "triggers are taken in both spellings, and are not solid") {
    const std::string turned =
        "{\n" + face_text({0, 0, 0}, {-32, 32, 0}, {0, 0, 32}) +
        face_text({64, 64, 0}, {64, 64, 32}, {32, 96, 0}) + face_text({0, 0, 0}, {0, 0, 32}, {64, 64, 0}) +
        face_text({-32, 32, 0}, {32, 96, 0}, {-32, 32, 32}) + face_text({0, 0, 0}, {32, 0, 0}, {0, 32, 0}) +
        face_text({0, 0, 32}, {0, 32, 32}, {32, 0, 32}) + "}\n";
    build(pads + trigger("InBoundsTrigger", {}, {-320, -320, -64}, {320, 960, 640}) +
          trigger("trigger",
                  {"dataBlock", "helptrigger", "text", "A text that is longer than a .dif may hold"}) +
          entity_text("OutOfBoundsTrigger", {}, turned));
    CHECK(only("InBoundsTrigger").value("position") == "-10 30 -2");
    CHECK(only("InBoundsTrigger").value("scale") == "20 40 22");
    CHECK(only("HelpTrigger").value("text") == "A text that is longer than a .dif may hold");
    CHECK(dif::read(read(interiors + "/plank.dif")).levels[0].collision.hulls.size() == 1);

    const auto numbers = [&](std::string_view key) {
        std::vector<double> list;
        for (const auto word : split(only("OutOfBoundsTrigger").value(key), " "))
            list.push_back(parse_number(word).value_or(-99));
        return list;
    };
    const auto at = numbers("position"), edges = numbers("polyhedron");
    std::set<Point> corners;
    for (int i = 0; i < 8; ++i) {
        Point corner{};
        for (int k = 0; k < 3; ++k)
            corner[k] = at[k] + edges[k] + (i & 1) * edges[3 + k] + (i >> 1 & 1) * edges[6 + k] +
                        (i >> 2) * edges[9 + k];
        corners.insert(corner);
    }
    CHECK(corners ==
          std::set<Point>{
              {0, 0, 0}, {2, 2, 0}, {1, 3, 0}, {-1, 1, 0}, {0, 0, 1}, {2, 2, 1}, {1, 3, 1}, {-1, 1, 1}});
}

TEST_CASE_FIXTURE(Plank, "a looping platform starts where it is drawn, and returns to its first marker") {
    build(pads +
          door({"name", "lift", "initialTargetPosition", "-1"},
               box_text({150, 20, 0}, {170, 40, 16}, "ORIGIN")) +
          nodes + trigger("HelpTrigger"));
    const Object& group = named("lift_g");
    REQUIRE(group.children.size() == 2);
    CHECK(values(all("Marker"), "position") == "5 1 0, 5 1 10, 5 1 0");
    CHECK(values(all("Marker"), "msToNext") == "2000, 3000, 0");
    CHECK(values(all("Marker"), "seqNum") == "0, 1, 2");
    CHECK(all("Marker")[0]->value("smoothingType") == "Accelerate");
    CHECK(group.children[1].value("interiorResource") == "marble/data/interiors/plank/plank.dif");
    CHECK(group.children[1].value("initialTargetPosition") == "-1");
    CHECK(group.children[1].value("basePosition") == "0 0 0");
    CHECK(dif::read(read(interiors + "/plank.dif")).sub_objects.at(0).bounds.min[0] == 4);
    CHECK(all("HelpTrigger").size() == 1);
    CHECK(only("InBoundsTrigger").value("scale") == "16 30 31");
}

TEST_CASE_FIXTURE(Plank, "a platform's triggers lie in its group, and by default send it to its end") {
    build(pads + door({"initialTargetPosition", "-2"}) + nodes + door({"name", "lift"}) + nodes +
          trigger("trigger") + trigger("TriggerGotoTarget", {"targetTime", "0"}));
    CHECK(named("lift_g").children.size() == 4);
    CHECK(values(all("TriggerGotoTarget"), "targetTime") == "2000, 0");
    CHECK(values(all("Marker"), "msToNext") == "2000, 3000, 0, 2000, 0");
    CHECK(values(all("PathedInterior"), "interiorIndex") == "0, 1");
    CHECK(values(all("PathedInterior"), "initialTargetPosition") == "-2, ");
}

const std::string checkpoint = entity_text("checkPointShape", {"origin", "0 96 0", "name", "half way"}) +
                               trigger("CheckPointTrigger", {"name", "Half Way"});
const std::string egg = entity_text("EasterEggItem", {"origin", "0 200 0"});

TEST_CASE_FIXTURE(Plank, "a Platinum mission has Platinum's names") {
    use_platinum();
    build(pads + checkpoint + egg + trigger("TeleportTrigger", {"destination", "2nd floor"}) +
          trigger("DestinationTrigger", {"name", "2nd floor"}) + door({"initialTargetPosition", "-1"}) +
          nodes);
    CHECK(all("EasterEgg").size() == 1);
    CHECK(only("DestinationTrigger").value("centerDestPoint") == "1");
    CHECK(&named(only("CheckPointTrigger").value("respawnPoint")) == &only("checkPoint"));
    CHECK(&named(only("TeleportTrigger").value("destination")) == &only("DestinationTrigger"));
    CHECK(text.find("interiorResource = $usermods @ \"/data/interiors/plank.dif\";") != std::string::npos);
}

TEST_CASE_FIXTURE(Plank, "an OpenMBU mission is listed, and has its groups") {
    use_openmbu();
    details.insert(details.end(), {"customType", "advanced"});
    build(pads + checkpoint + egg + door({"initialTargetPosition", "-1"}) + nodes);
    const std::string guid(named("MissionInfo").value("guid"));
    CHECK(guid.size() == 38);
    CHECK(named("MissionInfo").value("include") == "1");
    CHECK(named("MissionInfo").value("gameType") == "SinglePlayer");
    CHECK(only("Sky").value("materialList") == "~/data/skies/sky_advanced.dml");
    CHECK(named("SpawnPoints").children.at(0).name == "StartPoint");
    CHECK(named("half_way").children.size() == 2);
    CHECK(all("EasterEggItem").size() == 1);
    CHECK(only("InteriorInstance").value("interiorFile") == "./plank.dif");
    CHECK(only("PathedInterior").value("interiorResource") == "./plank.dif");

    build(entity_text("SpawnSphereMarker", {"origin", "0 0 64"}) +
          entity_text("GemSpawnSphereMarker", {"origin", "0 64 16", "gemDataBlock", "0"}) +
          entity_text("GemSpawnSphereMarker", {"origin", "0 96 16", "gemDataBlock", "GemItem_5pts"}) +
          entity_text("interior", {"interiorFile", "~/data/missions/parts/arch_4_corner.dif"}));
    CHECK(named("MissionInfo").value("guid") == guid);
    CHECK(named("MissionInfo").value("gameMode") == "Scrum");
    CHECK(named("GemSpawns").children.size() == 2);
    CHECK(values(all("GemSpawnSphereMarker"), "gemDataBlock") == ", GemItem_5pts");
    CHECK(all("InteriorInstance").size() == 2);
}

TEST_CASE_FIXTURE(Plank, "text from the map stays text") {
    use_platinum();
    details = {"name",          R"(\"; }; quit(); //)",
               "artist",        "Zo\xC3\xAB \\c2 $x @ 'y'",
               "desc",          "type = quit(); $Text::LevelName",
               "startHelpText", "one\n};\n//--- OBJECT WRITE END ---",
               "music",         "ends in \\"};
    const Run result = attempt(
        pads +
        entity_text("GemItem", {"name", "a) {}; quit(); new Item(b", "x = quit(); y", "1", "new", "1"}) +
        entity_text("GemItem", {"name", "MissionInfo"}));
    REQUIRE(result.status == 0);
    CHECK(result.says("cannot be a field"));
    CHECK(mission.script_line == 0);
    CHECK(all("Item").size() == 2);
    CHECK(all("Item")[0]->fields.size() == all("Item")[1]->fields.size());
    CHECK(all("Item")[1]->name != "MissionInfo");
    CHECK(named("MissionInfo").value("name") == "\"; }; quit(); //");
    for (std::size_t i = 2; i < details.size(); i += 2)
        CHECK(named("MissionInfo").value(details[i]) == details[i + 1]);
    CHECK(std::ranges::all_of(text, [](char c) { return c == '\n' || (c >= ' ' && c <= '~'); }));
    CHECK(text.find("type = quit") == std::string::npos);
    CHECK(text.find(mission::end_marker) == text.rfind(mission::end_marker));

    options += ", game: gold";
    build(pads);
    CHECK(text.find("Zo\\xEB ") != std::string::npos);
}

TEST_CASE_FIXTURE(Plank, "moving a gem rewrites the mission and compiles nothing") {
    build(pads + gem_at("0 64 0"));
    const Run moved = build(pads + gem_at("0 96 0"));
    CHECK(moved.stages() == "link mission parse");
    CHECK(only("GemItem").value("position") == "0 3 0");
    CHECK(build(pads + gem_at("0 96 0")).stages().empty());
    CHECK(build(pads + "// a comment\n" + gem_at("0 96 0")).outputs().empty());
}

}  // namespace
}  // namespace difbuild::test::marble
