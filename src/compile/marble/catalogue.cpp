#include "compile/marble/catalogue.h"

#include "base/text/text.h"

namespace difbuild::compile::marble {
namespace {

using enum KeyType;
using enum Purpose;
using geometry::Box;
using Table = std::vector<Datablock>;

constexpr auto gold = static_cast<unsigned>(Game::gold);
constexpr auto platinum = static_cast<unsigned>(Game::platinum);
constexpr auto openmbu = static_cast<unsigned>(Game::openmbu);
constexpr unsigned all = gold | platinum | openmbu;

constexpr Box item_box{{-8, -8, 0}, {8, 8, 16}};
constexpr Box pad_box{{-48, -48, 0}, {48, 48, 8}};

KeyInfo checkpoint_name() {
    return {"name", name, "check1", "The same on a checkpoint and on its trigger"};
}

void add_goals(Table& table) {
    const KeyInfo worth{"gemDataBlock", text, "GemItem", "GemItem, GemItem_2pts or GemItem_5pts"};
    table.insert(
        table.end(),
        {{"StartPad", "StaticShape", start, all, "The marble starts here, facing the pad's +Y", pad_box},
         {"EndPad", "StaticShape", finish, all, "The finish", pad_box},
         {"GemItem", "Item", gem, all, "A gem; the finish needs them all", item_box},
         {"checkPointShape",
          "StaticShape",
          checkpoint,
          platinum | openmbu,
          "The marble returns here once it has entered the CheckPointTrigger of the same name",
          {{-32, -32, 0}, {32, 32, 4}},
          {checkpoint_name()},
          "checkPoint"},
         {"SpawnSphereMarker",
          "SpawnSphere",
          spawn_point,
          openmbu,
          "A player starts here in a gem hunt",
          {{-8, -8, -4}, {8, 8, 12}}},
         {"GemSpawnSphereMarker",
          "SpawnSphere",
          gem_spawn,
          openmbu,
          "Gems appear here; it makes the level a gem hunt",
          item_box,
          {worth}}});
    for (const char* coloured : {"GemItemRed", "GemItemBlue", "GemItemYellow", "GemItemGreen",
                                 "GemItemPurple", "GemItemOrange", "GemItemTurquoise", "GemItemBlack"})
        table.push_back({coloured, "Item", gem, gold | platinum, "A gem of this colour", item_box});
}

void add_power_ups(Table& table) {
    const auto add = [&](std::string_view datablock, unsigned games, std::string_view help,
                         std::vector<KeyInfo> keys = {}) {
        table.push_back({datablock, "Item", power_up, games, help, item_box, std::move(keys)});
    };
    const KeyInfo explains{
        "showHelpOnPickup", choice, "0", "Whether it explains itself", {{0, "No"}, {1, "Yes"}}};
    add("SuperJumpItem", all, "One high jump", {explains});
    add("SuperSpeedItem", all, "One burst of speed", {explains});
    add("HelicopterItem", all, "Low gravity for a while", {explains});
    add("SuperBounceItem", gold | platinum, "High bounces for a while", {explains});
    add("ShockAbsorberItem", gold | platinum, "No bounces for a while", {explains});
    add("TimeTravelItem", all, "Stops the clock",
        {{"timeBonus", integer, "5000", "For this many milliseconds"}});
    add("AntiGravityItem", all, "Turns gravity to the item's +Z; angles 0 0 180 make it normal again");
    add("BlastItem", platinum | openmbu, "A stronger blast");
    add("MegaMarbleItem", platinum | openmbu, "A giant marble for a while");
    add("EasterEggItem", platinum | openmbu, "A hidden prize");
    table.back().platinum_name = "EasterEgg";
}

void add_hazards(Table& table) {
    const auto add = [&](std::string_view datablock, unsigned games, std::string_view help, const Box& box,
                         std::vector<KeyInfo> keys = {}) {
        table.push_back({datablock, "StaticShape", scenery, games, help, box, std::move(keys)});
    };
    const KeyInfo reset{"resetTime", integer, "5000", "Milliseconds until it is ready again"};
    add("DuctFan", all, "Blows along its +Z", {{-24, -24, 4}, {24, 24, 24}});
    add("SmallDuctFan", gold | platinum, "Blows gently along its +Z", {{-12, -12, 2}, {12, 12, 12}});
    add("RoundBumper", all, "Knocks the marble away", item_box);
    add("TriangleBumper", gold | platinum, "Knocks the marble away", item_box);
    add("TrapDoor", all, "Opens under the marble", {{-32, -32, -48}, {32, 32, 0}}, {reset});
    add("Tornado", gold | platinum, "Draws the marble in and throws it up", {{-32, -32, 0}, {32, 32, 128}});
    add("OilSlick", gold | platinum, "A slippery patch", {{-32, -32, 0}, {32, 32, 4}});
    add("LandMine", gold | platinum, "Explodes when it is touched", item_box, {reset});
    add("Nuke", platinum, "A stronger mine", item_box, {reset});
    add("Magnet", platinum, "Draws the marble in", item_box);
}

void add_scenery(Table& table) {
    const auto add = [&](std::initializer_list<std::string_view> names, unsigned games, std::string_view help,
                         const Box& box) {
        for (const std::string_view datablock : names)
            table.push_back({datablock, "StaticShape", scenery, games, help, box});
    };
    const Box sign{{-20, -2, -40}, {20, 2, 24}};
    add({"SignCaution", "SignCautionCaution", "SignCautionDanger"}, all, "A warning sign", sign);
    add({"SignPlain", "SignPlainUp", "SignPlainDown", "SignPlainLeft", "SignPlainRight"}, gold | platinum,
        "A signpost", sign);
    add({"SignFinish"}, gold | platinum, "The sign that floats over the finish", sign);
    add({"ArrowUp", "ArrowDown", "ArrowSide"}, openmbu, "A signpost", {{-24, -8, 0}, {24, 8, 40}});
    add({"glass_3shape", "glass_6shape", "glass_9shape", "glass_12shape", "glass_15shape", "glass_18shape"},
        platinum | openmbu, "A glass wall", {{-96, -9, 0}, {96, 9, 192}});
    table.push_back({"interior",
                     "InteriorInstance",
                     file,
                     all,
                     "Places another interior",
                     item_box,
                     {{"interiorFile", text, "", "Its path in the game, as in ~/data/interiors/ramp.dif"}}});
    table.push_back({"TSStatic",
                     "TSStatic",
                     file,
                     all,
                     "Places a shape",
                     item_box,
                     {{"shapeName", text, "", "Its path in the game, as in ~/data/shapes/tree.dts"}}});
}

void add_triggers_and_platforms(Table& table) {
    const auto add = [&](std::string_view datablock, Purpose purpose, unsigned games, std::string_view help,
                         std::vector<KeyInfo> keys = {}) {
        table.push_back({datablock, "Trigger", purpose, games, help, {}, std::move(keys)});
    };
    add("InBoundsTrigger", bounds, all, "To leave this box is to fail; without one, it is worked out");
    add("OutOfBoundsTrigger", out_of_bounds, all, "To enter this box is to fail");
    add("HelpTrigger", other_trigger, all, "Shows a text", {{"text", text, "", "The text"}});
    add("TriggerGotoTarget", platform_trigger, all, "Sends a platform along its path",
        {{"name", name, "", "As in the platform's trigger0_name"},
         {"targetTime", integer, "", "To this many milliseconds along the path; by default to its end"}});
    add("CheckPointTrigger", checkpoint_trigger, platinum | openmbu, "Sets the checkpoint of the same name",
        {checkpoint_name(),
         {"sequence", integer, "0", "OpenMBU: its place among the checkpoints"},
         {"respawnPoint", target, "", "Platinum: the checkpoint, if it has another name"}});
    add("TeleportTrigger", other_trigger, platinum, "Moves the marble to a DestinationTrigger",
        {{"destination", target, "", "That trigger's name"}});
    add("DestinationTrigger", other_trigger, platinum, "Where a TeleportTrigger leads",
        {{"name", name, "", "As in the teleport's destination"}});
    table.push_back({"PathedDefault", "PathedInterior", platform, all, "A moving platform"});
    table.push_back({"PathedMovingBlock", "PathedInterior", platform, all, "A moving platform that rumbles"});
}

}  // namespace

Game game_named(std::string_view word) {
    return word == "openmbu" ? Game::openmbu : word == "platinum" ? Game::platinum : Game::gold;
}

std::string_view title_of(Game game) {
    return game == Game::openmbu ? "OpenMBU" : game == Game::platinum ? "Platinum" : "Gold";
}

std::span<const Datablock> datablocks() {
    static const Table table = [] {
        Table rows;
        for (const auto add :
             {add_goals, add_power_ups, add_hazards, add_scenery, add_triggers_and_platforms})
            add(rows);
        return rows;
    }();
    return table;
}

const Datablock* find_datablock(std::string_view wanted) {
    for (const Datablock& datablock : datablocks()) {
        if (equal_ignoring_case(datablock.name, wanted) ||
            equal_ignoring_case(datablock.name_in(Game::platinum), wanted))
            return &datablock;
    }
    return nullptr;
}

std::string games_of(const Datablock& datablock) {
    std::vector<std::string> titles;
    for (const Game game : {Game::gold, Game::platinum, Game::openmbu}) {
        if (datablock.is_in(game)) titles.emplace_back(title_of(game));
    }
    return titles.size() == 3 ? "all games" : join(titles, " and ");
}

std::span<const KeyInfo> detail_keys() {
    static const std::vector<KeyInfo> keys{
        {"name", text, "", "The level's name"},
        {"artist", text, "", "Who made it"},
        {"desc", text, "", "Its description in the menu"},
        {"startHelpText", text, "", "Shown as the level starts"},
        {"level", integer, "1", "Its place in the menu"},
        {"time", integer, "0", "Milliseconds in which it must be finished; 0 for no limit"},
        {"goldTime", integer, "0", "Milliseconds that earn gold"},
        {"platinumTime", integer, "", "Platinum: milliseconds that earn platinum"},
        {"ultimateTime", integer, "", "Platinum: milliseconds that earn the ultimate prize"},
        {"awesomeTime", integer, "", "Platinum: milliseconds that earn the awesome prize"},
        {"alarmStartTime", number, "", "Platinum: seconds before the limit at which the alarm starts"},
        {"music", text, "", "Platinum: a file in data/sound/music"},
        {"gameMode", text, "", "Scrum or Hunt for a gem hunt, which needs no EndPad"},
        {"customType", text, "", "OpenMBU: beginner, intermediate or advanced; it chooses the sky"},
        {"difficulty", integer, "", "OpenMBU: how hard it is"},
        {"guid", text, "", "OpenMBU: the level's identity; by default made from its file's name and artist"},
        {"numGems", integer, "", "OpenMBU's gem hunts: gem groups at a time"},
        {"maxGemsPerGroup", integer, "", "OpenMBU's gem hunts: the most gems in a group"},
        {"gemGroupRadius", number, "", "OpenMBU's gem hunts: a group's radius, in world units"}};
    return keys;
}

std::span<const KeyInfo> weather_keys() {
    static const std::vector<KeyInfo> keys{
        {"sky", text, "", "A .dml file's path in the game, for another sky than the usual one"},
        {"sun_direction", vector, "0.43 0.61 -0.66", "The way that the sunlight travels"},
        {"sun_color", vector, "1.1 1.05 0.85", "Red, green and blue of the sunlight; 1 is full"},
        {"sun_ambient", vector, "0.4 0.4 0.48", "Red, green and blue of the light in the shade"}};
    return keys;
}

std::span<const KeyInfo> platform_keys() {
    static const std::vector<KeyInfo> keys{
        {"initialTargetPosition", integer, "-1",
         "-1 loops, -2 loops backwards, 0 waits for a trigger, and more goes that many milliseconds"},
        {"initialPosition", integer, "0", "Milliseconds along the path at which it starts"}};
    return keys;
}

}  // namespace difbuild::compile::marble
