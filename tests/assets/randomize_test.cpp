#include "assets/randomize/randomize.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/randomize/floor_plan.h"
#include "assets/randomize/originals.h"
#include "base/data/hash.h"
#include "support/doom.h"
#include "support/files.h"

namespace difbuild::randomize {
namespace {

using doctest::Contains;
using doom::Level;
using doom::Thing;
using doom::Wad;

constexpr std::uint16_t imp = 3001, demon = 3002, baron = 3003, spider = 7, cyberdemon = 16, stimpack = 2011;

// One square room from 0 to 1024, without nodes.
Bytes room_with(const std::vector<Thing>& things, const std::string& name = "E1M1",
                std::int16_t ceiling = 128) {
    std::vector<doom::Linedef> lines;
    for (std::uint16_t i = 0; i < 4; ++i)
        lines.push_back({i, static_cast<std::uint16_t>((i + 1) % 4), 1, 0, 0, {0, doom::no_side}});
    Bytes data;
    Bytes directory;
    const auto lump = [&](std::string lump_name, const auto& records) {
        const std::size_t start = data.size();
        append_array(data, records);
        append(directory, std::array{static_cast<std::uint32_t>(12 + start),
                                     static_cast<std::uint32_t>(data.size() - start)});
        lump_name.resize(8);
        directory += lump_name;
    };
    lump(name, std::vector<char>{});
    lump("THINGS", things);
    lump("LINEDEFS", lines);
    lump("SIDEDEFS", std::vector<doom::Sidedef>(1));
    lump("VERTEXES", std::vector<doom::Vertex>{{0, 0}, {0, 1024}, {1024, 1024}, {1024, 0}});
    lump("SECTORS", std::vector<doom::Sector>{{0, ceiling}});
    Bytes wad = "PWAD";
    append(wad, std::array{6U, static_cast<std::uint32_t>(12 + data.size())});
    return wad + data + directory;
}

// The types that the first thing takes, over many seeds.
std::set<int> outcomes(const Bytes& wad, Options options) {
    std::set<int> types;
    for (int seed = 0; seed < 40; ++seed) {
        options.seed = std::to_string(seed);
        const Bytes result = randomized(Wad(wad), nullptr, options);
        types.insert(Wad(result).things(0)[0].type);
    }
    return types;
}

TEST_CASE("a big monster goes only where it has room") {
    const auto first_of = [](std::int16_t x, std::vector<Thing> others, std::int16_t ceiling = 128) {
        others.insert(others.begin(), {{x, 200, 0, imp, 3}, {800, 800, 0, spider, 3}});
        return outcomes(room_with(others, "E1M1", ceiling), {});
    };
    CHECK(first_of(128, {}) == std::set<int>{imp, spider});  // Touching the wall.
    CHECK(first_of(127, {}) == std::set<int>{imp});
    CHECK(first_of(200, {}, 99) == std::set<int>{imp});
    CHECK(first_of(200, {{300, 200, 0, 11, 0}}) == std::set<int>{imp});            // A deathmatch start.
    CHECK(first_of(200, {{300, 200, 0, 2035, 1}}) == std::set<int>{imp});          // A barrel.
    CHECK(first_of(200, {{300, 200, 0, 2035, 4}}) == std::set<int>{imp, spider});  // One of another skill.
}

TEST_CASE("weights, bosses and the game limit what is drawn") {
    const std::vector<Thing> things{
        {200, 200, 0, imp, 7}, {200, 800, 0, baron, 7}, {800, 200, 0, stimpack, 7}, {800, 800, 0, 66, 7}};
    CHECK(outcomes(room_with(things, "MAP01"), {.shuffle = false}) ==
          std::set<int>{imp, baron, stimpack, 66});
    CHECK(outcomes(room_with(things, "E1M8"), {.shuffle = false}) == std::set<int>{imp, stimpack});
    CHECK(outcomes(room_with(things), {.shuffle = false, .keep_apart = true}) == std::set<int>{imp, baron});
    CHECK(outcomes(room_with(things), {.shuffle = false, .weights = {{imp, 0}, {baron, 1e9}}}) ==
          std::set<int>{baron});
    CHECK(outcomes(room_with(things), {.shuffle = false, .weights = {{imp, 0}, {baron, 0}, {stimpack, 0}}}) ==
          std::set<int>{imp});
}

TEST_CASE("a seed means the same in every version and on every machine") {
    std::vector<Thing> things;
    for (std::int16_t i = 1; i < 9; ++i)
        things.push_back({static_cast<std::int16_t>(i * 100), 500, 0,
                          static_cast<std::uint16_t>(i < 4 ? 3000 + i : 2007 + i), 7});
    things[3].type = 9;
    const Bytes wad = room_with(things);
    const auto types = [&](const Options& options) {
        const Bytes result = randomized(Wad(wad), nullptr, options);
        std::string text;
        for (const Thing& thing : Wad(result).things(0)) text += fmt::format("{} ", thing.type);
        return text;
    };
    CHECK(types({.seed = "k"}) == "3001 9 2012 2013 2015 3002 2014 3003 ");
    CHECK(types({.shuffle = false, .seed = "k"}) == "3003 2014 2013 2014 3003 2015 3003 2013 ");
    CHECK(types({.seed = "K"}) != types({.seed = "k"}));
}

TEST_CASE("a weight file's mistakes are errors with their lines") {
    Diagnostics clean;
    CHECK(read_weights("\xEF\xBB\xBF# mine\r\nImp\t2.5\r\n\r\nbaron 0 ; none", clean) ==
          Weights{{imp, 2.5}, {baron, 0}});
    CHECK(clean.list().empty());
    for (const std::string line : {"impp 1", "imp -1", "imp nan", "imp inf", "imp", "imp 1,5"}) {
        Diagnostics diagnostics;
        read_weights("demon 1\n" + line, diagnostics);
        REQUIRE(diagnostics.failed());
        CHECK(diagnostics.list()[0].line == 2);
    }
    CHECK_THROWS_WITH(check_mode(2, false), Contains("needs a file of weights"));
    CHECK_THROWS_WITH(check_mode(3, false), Contains("no mode 3"));
}

TEST_CASE("a cut-off WAD, or one of another kind, is an error") {
    const Bytes wad = room_with({{200, 200, 0, imp, 7}});
    for (std::size_t size = 0; size < wad.size(); ++size) CHECK_THROWS_AS(Wad(wad.substr(0, size)), Error);
    const auto renamed = [&](std::string_view from, std::string to) {
        to.resize(8);
        return Bytes(wad).replace(wad.find(from), 8, to);
    };
    CHECK_THROWS_WITH(Wad(renamed("THINGS", "TEXTMAP")), Contains("E1M1 is in the UDMF format"));
    CHECK_THROWS_WITH(Wad(renamed("SECTORS", "BEHAVIOR")), Contains("E1M1 is in the Hexen format"));
    CHECK_THROWS_WITH(Wad("WAD2" + wad.substr(4)), Contains("texture wad"));
}

TEST_CASE("a heap of things that would take hours is refused") {
    const Bytes wad = room_with(std::vector<Thing>(200'000, {200, 200, 0, imp, 7}));
    CHECK_THROWS_WITH(randomized(Wad(wad), nullptr, {}), Contains("over the limit"));
}

TEST_CASE("restoring gives back the original, unless that would undo an edit") {
    const Bytes wad = room_with({{200, 200, 0, imp, 7}, {800, 800, 0, demon, 7}});
    const Bytes originals = save_originals(Wad(wad));
    Bytes changed = randomized(Wad(wad), nullptr, {.shuffle = false, .weights = {{imp, 0}}});
    CHECK(changed != wad);
    CHECK(restored(changed, originals) == wad);
    ++changed[12];
    CHECK_THROWS_WITH(restored(changed, originals), Contains("edited or replaced"));
    for (std::size_t size = 0; size < originals.size(); ++size)
        CHECK_THROWS_AS(restored(wad, originals.substr(0, size)), Error);
}

TEST_CASE("a level without a whole thing is left as it is, wherever its lump points") {
    Bytes wad = room_with({});
    wad.replace(wad.find("THINGS") - 8, 8, Bytes("\14\0\0\0\1\0\0\0", 8));
    CHECK(randomized(Wad(wad), nullptr, {}) == wad);
}

// The rest is measured on Freedoom 0.12.1, with a check of fit that shares no code with the product's.

const doom::Sector& sector_at(const Level& level, const Thing& thing) {
    std::size_t at = level.nodes.size() - 1;
    while (at < 0x8000) {
        const doom::Node& node = level.nodes[at];
        at = node.children[1.0 * (thing.x - node.x) * node.dy > 1.0 * (thing.y - node.y) * node.dx ? 0 : 1];
    }
    const doom::Seg& seg = level.segs[level.subsectors[at - 0x8000].first_seg];
    return level.sectors[level.sidedefs[level.linedefs[seg.linedef].sides[seg.side]].sector];
}

// Narrows from..to to where start + t x step is strictly within the radius of 0.
void clip(double start, double step, int radius, double& from, double& to) {
    if (step == 0 && std::abs(start) >= radius) to = -1;
    if (step == 0) return;
    from = std::max(from, std::min((-radius - start) / step, (radius - start) / step));
    to = std::min(to, std::max((-radius - start) / step, (radius - start) / step));
}

Fit measured_fit(const Level& level, const Thing& thing, const ThingType& type) {
    const doom::Sector& centre = sector_at(level, thing);
    std::int16_t floor = centre.floor;
    std::int16_t ceiling = centre.ceiling;
    for (const doom::Linedef& line : level.linedefs) {
        const doom::Vertex a = level.vertices[line.start];
        const doom::Vertex b = level.vertices[line.end];
        if ((a.x > thing.x + 128 && b.x > thing.x + 128) || (a.x < thing.x - 128 && b.x < thing.x - 128))
            continue;
        double from = 0;
        double to = 1;
        clip(a.x - thing.x, b.x - a.x, type.radius, from, to);
        clip(a.y - thing.y, b.y - a.y, type.radius, from, to);
        if (from >= to) continue;
        if ((line.flags & 3) != 0 || line.sides[1] == 0xFFFF) return Fit::in_wall;
        for (const std::uint16_t side : line.sides) {
            floor = std::max(floor, level.sectors[level.sidedefs[side].sector].floor);
            ceiling = std::min(ceiling, level.sectors[level.sidedefs[side].sector].ceiling);
        }
    }
    return ceiling - floor < type.height ? Fit::too_tall
           : floor - centre.floor > 24   ? Fit::step_too_high
                                         : Fit::fits;
}

bool is_crowded(const Level& level, const Thing& monster) {
    const int radius = thing_type(monster.type).radius;
    for (const Thing& other : level.things) {
        if (&other == &monster || other.x > monster.x + 256 || other.x < monster.x - 256) continue;
        const ThingType& type = thing_type(other.type);
        if (std::max(std::abs(other.x - monster.x), std::abs(other.y - monster.y)) >= radius + type.radius)
            continue;
        const bool solid = type.role == Role::monster || type.role == Role::obstacle;
        if (type.role == Role::start || (solid && (other.flags & monster.flags & 7) != 0)) return true;
    }
    return false;
}

std::string census(const std::vector<Thing>& things) {
    std::array<int, 6> roles{};
    for (const Thing& thing : things) ++roles[static_cast<std::size_t>(thing_type(thing.type).role)];
    return fmt::format("{} things, {} monsters, {} pickups, {} keys", things.size(), roles[0], roles[1],
                       roles[2]);
}

void check_facts(int game, const std::string& whole, const std::string& misfits, const std::string& first,
                 const std::string& room) {
    const auto path = test::freedoom(game);
    if (!path) return;
    const Bytes bytes = read_file(*path);
    const Wad wad(bytes);
    std::vector<Thing> all;
    std::array<int, 4> fits{};
    Effort effort;
    for (std::size_t i = 0; i < wad.level_count(); ++i) {
        const Level level = wad.level(i);
        const FloorPlan plan(level, effort);
        all.insert(all.end(), level.things.begin(), level.things.end());
        for (const Thing& thing : level.things) {
            const ThingType& type = thing_type(thing.type);
            if (type.role == Role::monster)
                ++fits[static_cast<std::size_t>(plan.fit(plan.spot(thing.x, thing.y), type))];
        }
    }
    CHECK(fmt::format("{} lumps, {} levels, {}", wad.lumps().size(), wad.level_count(), census(all)) ==
          whole);
    CHECK(fmt::format("{} {} {}", fits[1], fits[2], fits[3]) == misfits);

    const Level level = wad.level(0);
    CHECK(census(level.things).starts_with(first));
    Level without_nodes = level;
    without_nodes.nodes.clear();
    for (const Level& form : {level, without_nodes}) {
        const FloorPlan plan(form, effort);
        std::string counts;
        for (const std::uint16_t type : {imp, demon, cyberdemon, spider}) {
            counts += fmt::format(
                "{} ", std::count_if(level.things.begin(), level.things.end(), [&](const Thing& thing) {
                    const Fit fit = plan.fit(plan.spot(thing.x, thing.y), thing_type(type));
                    if (!form.nodes.empty()) CHECK(fit == measured_fit(level, thing, thing_type(type)));
                    return thing_type(thing.type).replaceable() && fit == Fit::fits;
                }));
        }
        CHECK(counts == room);
    }
}

TEST_CASE("Freedoom has the measured things and misfits") {
    check_facts(1, "3081 lumps, 36 levels, 15465 things, 6656 monsters, 6060 pickups, 76 keys", "76 9 9",
                "238 things, 39 monsters, 96 pickups", "134 127 72 26 ");
    check_facts(2, "3649 lumps, 32 levels, 11982 things, 4760 monsters, 4574 pickups, 83 keys", "17 15 11",
                "162 things, 24 monsters, 83 pickups", "90 64 34 0 ");
}

// By type, how many things of a level must be left as they are, with none added.
std::map<int, int> essentials(const std::string& level) {
    const std::map<std::string, std::map<int, int>> table{{"E1M8", {{baron, 4}}},
                                                          {"E2M8", {{cyberdemon, 3}}},
                                                          {"E3M8", {{spider, 1}}},
                                                          {"E4M6", {{cyberdemon, 0}}},
                                                          {"E4M8", {{spider, 2}}},
                                                          {"MAP07", {{67, 16}, {68, 11}}},
                                                          {"MAP11", {{72, 4}}},
                                                          {"MAP12", {{11, 0}}},
                                                          {"MAP16", {{88, 4}}},
                                                          {"MAP20", {{1, 2}}},
                                                          {"MAP30", {{88, 1}, {89, 1}, {87, 10}}}};
    return table.contains(level) ? table.at(level) : std::map<int, int>{};
}

// Returns how many things changed.
int check_playable(const Level& before, const Level& after, bool shuffled) {
    CAPTURE(before.name);
    const std::map<int, int> essential = essentials(before.name);
    std::map<int, int> balance;
    int changed = 0;
    int faults = 0;
    for (std::size_t i = 0; i < before.things.size(); ++i) {
        const Thing& was = before.things[i];
        const Thing& is = after.things[i];
        if (was.type == is.type) continue;
        ++changed;
        ++balance[was.type * 32 + (was.flags & 0x17)];
        --balance[is.type * 32 + (is.flags & 0x17)];
        const ThingType& type = thing_type(is.type);
        const bool rocketry = was.type == 2003 || was.type == 2010 || was.type == 2046;
        faults += !thing_type(was.type).replaceable() || !type.replaceable() || was.type == 2025 ||
                  (was.flags & 7) == 0;
        faults += essential.contains(was.type) || essential.contains(is.type) ||
                  (essential.contains(88) && rocketry);
        faults += type.doom2_only && before.name[0] == 'E';
        faults += type.role == Role::monster &&
                  (measured_fit(after, is, type) != Fit::fits || is_crowded(after, is));
    }
    CHECK(faults == 0);
    for (const auto& entry : essential) {
        CHECK(std::count_if(after.things.begin(), after.things.end(),
                            [&](const Thing& thing) { return thing.type == entry.first; }) == entry.second);
    }
    if (shuffled)
        CHECK(
            std::all_of(balance.begin(), balance.end(), [](const auto& entry) { return entry.second == 0; }));
    return changed;
}

TEST_CASE("every level of Freedoom stays playable, and most of its slots change") {
    for (const int game : {1, 2}) {
        const auto path = test::freedoom(game);
        if (!path) return;
        const Bytes bytes = read_file(*path);
        const Wad original(bytes);
        for (const bool shuffle : {true, false}) {
            const Bytes result = randomized(original, nullptr, {shuffle, "seed"});
            const Wad wad(result);
            int changed = 0;
            for (std::size_t i = 0; i < wad.level_count(); ++i)
                changed += check_playable(original.level(i), wad.level(i), shuffle);
            CHECK(changed > 0.75 * (game == 1 ? 6656 + 6060 : 4760 + 4574));
            // Restoring puts back the types alone, so no other byte can have changed.
            CHECK(hash_of(restored(result, save_originals(original))) == hash_of(bytes));
        }
    }
}

}  // namespace
}  // namespace difbuild::randomize
