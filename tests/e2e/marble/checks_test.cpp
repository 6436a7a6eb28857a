// The checks of the rule marble-level.
#include "plank.h"

namespace difbuild::test::marble {
namespace {

TEST_CASE_FIXTURE(Plank, "what keeps a level from being played is an error at the entity") {
    const std::string bounds = trigger("InBoundsTrigger", {}, {-320, -320, -64}, {320, 960, 640});
    const std::string loops = door({"initialTargetPosition", "-1"});
    expect("error", "no start pad", finish, "");
    expect("error", "no end pad", start, "");
    expect("error", "Gold has no BlastItem", pads, entity_text("BlastItem", {}));
    expect("error", "did you mean GemItem?", pads, entity_text("GemItme", {}));
    expect("error", "no datablock Cannon", pads, entity_text("Cannon", {"game_class", "StaticShape"}));
    expect("error", "of the class Item", pads, entity_text("GemItem", {"game_class", "StaticShape"}));
    expect("error", "made of brushes", pads, entity_text("HelpTrigger", {}));
    expect("error", "has no datablock;", pads, trigger("trigger"));
    expect("error", "write a number", pads, entity_text("TimeTravelItem", {"timeBonus", "long"}));
    expect("error", "an axis and degrees", pads, entity_text("DuctFan", {"rotation", "0 0 90"}));
    expect("error", "has no path", pads, loops);
    expect("error", "only one marker", pads, loops, node("0 0 0"));
    expect("error", "platform's path takes no time", pads, loops, node("0 0 0", "0") + node("0 0 32", "0"));
    expect("error", "cannot touch this gem", pads + bounds, gem_at("640 0 0"));
    expect("error", "cannot touch this gem", pads + trigger("OutOfBoundsTrigger"), gem_at("0 96 16"));
    expect("error", "cannot touch this end pad", start + bounds,
           entity_text("EndPad", {"origin", "0 1100 0"}));
    expect("error", "no file marble/data/a.dif", pads,
           entity_text("interior", {"interiorFile", "~/data/a.dif"}));
    CHECK_FALSE(has(mission_path));

    options += ", datablocks: [Cannon]";
    build(pads + entity_text("Cannon", {"game_class", "staticshape"}));
    CHECK(only("Cannon").class_name == "StaticShape");

    difbuild(*this, {"clean"});
    use_openmbu();
    expect("error", "no gem Ruby", pads, entity_text("GemSpawnSphereMarker", {"gemDataBlock", "Ruby"}));
}

TEST_CASE_FIXTURE(Plank, "what is probably a mistake is a warning at the entity") {
    use_platinum();
    const std::string bounds = trigger("InBoundsTrigger", {}, {-320, -320, -64}, {320, 960, 640});
    const std::string wedge = entity_text("detail", {}, box_text({-32, -32, 80}, {32, 32, 160}));
    expect("warning", "several start pads", "", start, pads);
    expect("warning", "several end pads", "", finish, pads);
    expect("warning", "no floor", finish, entity_text("StartPad", {"origin", "200 0 0"}));
    expect("warning", "start inside a brush", finish + wedge, start);
    expect("warning", "gem is inside a brush", pads, gem_at("0 64 -24"));
    expect("warning", "gem is outside the bounds", pads + bounds, gem_at("330 0 0"));
    expect("warning", "several InBoundsTriggers", pads + bounds, bounds);
    expect("warning", "stands still", pads, door({"initialTargetPosition", "0"}), nodes);
    expect("warning", "made to loop", pads, door({}), nodes);
    CHECK(only("PathedInterior").value("initialTargetPosition") == "-1");
    expect("warning", "past the end", pads + door({}) + nodes, trigger("trigger", {"targetTime", "2001"}));
    expect("warning", "belongs to no platform", pads, trigger("TriggerGotoTarget"));
    expect("warning", "names nothing", pads, trigger("TeleportTrigger", {"destination", "attic"}));
    expect("warning", "names no checkpoint", pads, trigger("CheckPointTrigger", {"respawnPoint", "attic"}));
    expect("warning", "scale of zero", pads, entity_text("GemItem", {"scale", "1 0 1"}));
    expect("warning", "did you mean timeBonus?", pads, entity_text("TimeTravelItem", {"timeBonsu", "1"}));
    expect("warning", "left out of the mission", pads, entity_text("monster_ogre", {}));
    expect("warning", "is spelled", pads,
           entity_text("interior", {"interiorFile", "~/data/interiors/Plank.dif"}));
    details = {"time", "5000", "goldTime", "6000"};
    // A build that has nothing to do says nothing, so each has a comment of its own.
    for (const std::string words : {"over the time limit", "no name", "no artist"})
        expect("warning", words, fmt::format("{}// {}\n", pads, words), "");
    target = "tge";
    expect("warning", "set `target` to mbg", pads, "");
    interiors = "levels";
    expect("warning", "to platinum/data/interiors", pads, "");
}

TEST_CASE_FIXTURE(Plank, "a sky is looked for in the project, and then in the stock games") {
    details.insert(details.end(), {"sky", "~/data/skies/dusk.dml"});
    expect("error", "no file marble/data/skies/dusk.dml", pads, "");
    write("game/marble/data/skies/dusk.dml", "");
    options += ", stock: [game]";
    build(pads);
    CHECK(only("Sky").value("materialList") == "~/data/skies/dusk.dml");
    remove("game/marble/data/skies/dusk.dml");
    expect("error", "no file marble/data/skies/dusk.dml", pads, "");
}

}  // namespace
}  // namespace difbuild::test::marble
