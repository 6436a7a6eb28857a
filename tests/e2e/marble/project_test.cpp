// Marble Blast levels in a project: their interiors, thumbnails and zips, the starters and the editor.
#include <nlohmann/json.hpp>
#include <regex>
#include <set>

#include "formats/zip/archive.h"
#include "plank.h"

namespace difbuild::test::marble {
namespace {

using Json = nlohmann::json;

TEST_CASE_FIXTURE(Plank, "a level needs an interior that is built from its map") {
    build(pads);
    write("other/lone.map", map);
    write("difbuild.yaml",
          "interiors: [{maps: levels/*.map}]\nassets: [{rule: marble-level, map: other/*.map}]");
    check_fails(difbuild(*this),
                "other/lone.map: error: the rule 'marble-level' needs what the rule 'interior'");

    write("difbuild.yaml", R"(interiors:
  - {maps: levels/*.map, output: gold.dif, target: mbg}
  - {maps: levels/*.map, output: ultra.dif, target: mbu}
assets: [{rule: marble-level, map: levels/plank.map, dif: ultra.dif, output: ultra.mis, thumbnail: false}])");
    CHECK(difbuild_json(*this, {"ultra.mis"}).outputs() == "ultra.dif ultra.mis");
    CHECK(read("ultra.mis").find("SpawnPoints") != std::string::npos);
}

TEST_CASE_FIXTURE(Plank, "a map of entities alone can place an interior that is made elsewhere") {
    build(pads);
    write("marble/data/interiors/gift.dif", read(interiors + "/plank.dif"));
    difbuild(*this, {"clean"});
    write("levels/plank.map", entity_text("worldspawn", details) + pads);
    write("difbuild.yaml", R"(interiors: []
assets:
  - {rule: marble-level, map: levels/plank.map, dif: marble/data/interiors/gift.dif, output-dir: marble/data/missions})");
    const Run built = difbuild_json(*this);
    CHECK_MESSAGE(built.events("diagnostic").empty(), built.err);
    const Bytes written = read("marble/data/missions/plank.mis");
    CHECK(written.find("~/data/interiors/gift.dif") != Bytes::npos);

    CHECK(difbuild(*this, {"marble-level", "levels/plank.map", "--dif", "marble/data/interiors/gift.dif",
                           "-o", "marble/data/missions/custom/plank.mis"})
              .status == 0);
    CHECK(read("marble/data/missions/custom/plank.mis") == written);
}

// The share of the picture whose colour passes the test.
double share_of(const image::Image& picture, bool (*accept)(int, int, int)) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < picture.pixels.size(); i += 3)
        count += accept(picture.pixels[i], picture.pixels[i + 1], picture.pixels[i + 2]) ? 1 : 0;
    return 3.0 * static_cast<double>(count) / static_cast<double>(picture.pixels.size());
}

TEST_CASE("the marble example builds, and its thumbnail shows the course and its gems") {
    const Example project("marble");
    project.build();
    project.build({"check"});
    const Bytes upload = project.read("dist/skyway.zip");
    for (const char* name : {"missions/custom/skyway.mis", "missions/custom/skyway.jpg",
                             "interiors/skyway/skyway.dif", "interiors/skyway/skyway_amber.png"})
        CHECK(zip::Archive(upload).find(std::string("data/") + name));
    const image::Image picture = image::read(project.read("marble/data/missions/custom/skyway.jpg"));
    CHECK(picture.width * 3 == picture.height * 4);
    CHECK(share_of(picture, [](int r, int, int b) { return r > b + 30; }) > 0.05);
    CHECK(share_of(picture, [](int r, int g, int b) { return r > 200 && g < 80 && b > g + 20; }) > 0.0005);
}

TEST_CASE_FIXTURE(Plank, "a level indoors is shown from its start") {
    options = "thumbnail: true";
    REQUIRE(attempt(pads + entity_text("func_group", {}, room_text({-128, -128, 0}, {128, 640, 256}, true)))
                .status == 0);
    const image::Image picture = image::read(read("marble/data/missions/custom/plank.jpg"));
    CHECK(share_of(picture, [](int r, int g, int b) { return r > 200 && g > 120 && b < 90; }) > 0.0005);
}

TEST_CASE_FIXTURE(Plank, "a coarser level of detail is not taken for a level of its own") {
    build(pads);
    write("levels/hill_1.map", map);
    write("levels/hill_2.map", map);
    write("difbuild.yaml", "assets: [{rule: marble-level, map: levels/hill*.map, thumbnail: false}]");
    check_fails(difbuild(*this), "levels/hill_2.map: error: this file counts as a coarser copy");
    CHECK(has("levels/hill_1.mis"));
    CHECK_FALSE(has("levels/hill_2.mis"));
}

TEST_CASE_FIXTURE(Plank, "the mission places all parts of a split interior, as they come and go") {
    build(pads);
    write("difbuild.yaml", "options: {split: auto}\n" + read("difbuild.yaml"));
    const auto placed = [&](int rooms) {
        write("levels/plank.map", row_of_rooms(rooms) + pads);
        REQUIRE(difbuild(*this).status == 0);
        mission = mission::read(text = read(mission_path));
        return values(all("InteriorInstance"), "interiorFile");
    };
    constexpr int too_many_rooms = 260;
    CHECK(placed(too_many_rooms) == "~/data/interiors/plank/plank.dif, ~/data/interiors/plank/plank-2.dif");
    CHECK(values(all("InteriorInstance"), "position") == "0 0 0, 0 0 0");
    CHECK(parse_number(split(only("InBoundsTrigger").value("scale"), " ")[0]) > (too_many_rooms - 1) * 8);
    CHECK(placed(2) == "~/data/interiors/plank/plank.dif");
}

TEST_CASE("each Marble Blast starter builds its first level and its zip, without a word") {
    for (const std::string starter : {"marble-gold", "marble-platinum", "openmbu"}) {
        CAPTURE(starter);
        const Example project;
        project.build({"init", starter});
        // As the editor's compile profile runs it.
        const Run compiled = difbuild_json(project, {"-C", "levels", "./first.map"});
        CHECK(compiled.outputs().find("/first.mis") != std::string::npos);
        project.build();
        // OpenMBU gets its materials from the zip, and `check` says so.
        if (starter != "openmbu") project.build({"check"});
        const Bytes upload = project.read("dist/first.zip");
        const zip::Archive archive(upload);
        const Bytes mission =
            archive.read(starter == "openmbu" ? "first.mis" : "data/missions/custom/first.mis");
        CHECK((mission.find("SpawnPoints") != Bytes::npos) == (starter == "openmbu"));

        const std::string editor = "trenchbroom/MarbleBlast-difbuild/";
        const Json game = Json::parse(project.read(editor + "GameConfig.cfg"));
        CHECK(project.has(game.at("materials").at("root").get<std::string>() + "/starter_floor.png"));
        CHECK(project.has(editor + game.at("entities").at("definitions").at(0).get<std::string>()));
        CHECK(project.read("levels/first.map").starts_with("// Game: " + game.at("name").get<std::string>()));

        project.remove("levels/first.map");
        project.remove(editor + "GameConfig.cfg");
        CHECK(project.build({"init", starter, "--editor", "trenchbroom"}).outputs() ==
              editor + "GameConfig.cfg");
    }
}

// A class of an entity definition file, with the defaults that the editor gives a new entity.
struct Offered {
    std::string name;
    std::string help;
    bool has_brushes = false;
    Words defaults;
};

std::vector<Offered> offered_in(const std::string& definitions) {
    const std::regex head(R"re(@(Solid|Point)Class.* = (\w+) : "([^"]*)")re");
    const std::regex key(R"re(    (\w+)\(\w+\) : "[^"]*" : "?([^"=]*[^"= ])"?( =)?)re");
    std::vector<Offered> classes;
    for (const std::string_view view : split(definitions, "\n")) {
        const std::string line(view);
        std::smatch match;
        if (std::regex_match(line, match, head)) {
            classes.push_back({match[2], match[3], match[1] == "Solid"});
        } else if (std::regex_match(line, match, key)) {
            classes.back().defaults.insert(classes.back().defaults.end(), {match[1], match[2]});
        }
    }
    return classes;
}

TEST_CASE_FIXTURE(Plank, "all that the editor offers for a game becomes an object of its mission") {
    const Example editor;
    editor.build({"init", "marble-gold"});
    const auto classes = offered_in(editor.read("trenchbroom/MarbleBlast-difbuild/MarbleBlast-difbuild.fgd"));
    REQUIRE(classes.front().name == "worldspawn");
    details.insert(details.end(), classes.front().defaults.begin(), classes.front().defaults.end());
    // These need a key that has no default, or would be in the others' way.
    const std::set<std::string> left_out{"interior",          "TSStatic",        "TeleportTrigger",
                                         "TriggerGotoTarget", "InBoundsTrigger", "OutOfBoundsTrigger"};
    for (const std::string game : {"Gold", "Platinum", "OpenMBU"}) {
        CAPTURE(game);
        if (game != "Gold") difbuild(*this, {"clean"});
        if (game == "Platinum") use_platinum();
        if (game == "OpenMBU") use_openmbu();
        std::string entities;
        std::size_t count = 0;
        for (const Offered& offered : classes) {
            if (offered.name == "door_elevator") entities += door(offered.defaults) + nodes;
            const std::size_t games = offered.help.rfind(" (");
            if (games == std::string::npos || left_out.contains(offered.name) ||
                !(offered.help.ends_with("(all games)") ||
                  offered.help.find(game, games) != std::string::npos))
                continue;
            Words keys = offered.defaults;
            keys.insert(keys.end(), {"origin", "0 96 8"});
            entities += offered.has_brushes ? trigger(offered.name, offered.defaults)
                                            : entity_text(offered.name, keys);
            ++count;
        }
        build(entities);
        CHECK(count > 25);
        // The rule adds the bounds, and for OpenMBU a camera and two pieces of scenery.
        CHECK(all("Item").size() + all("StaticShape").size() + all("SpawnSphere").size() +
                  all("Trigger").size() ==
              count + (game == "OpenMBU" ? 4 : 1));
        CHECK(only("PathedInterior").value("initialTargetPosition") == "-1");
    }
}

}  // namespace
}  // namespace difbuild::test::marble
