#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "assets/tileset/layout.h"
#include "base/text/text.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::tileset {
namespace {

using doctest::Contains;
using nwn::Set;

// Grass and Water, a Road, and only the tiles for flat grass, a straight road and a group of two.
std::string small_set() {
    std::string text =
        "; made for this "
        "test\n[GENERAL]\nName=tiny\nHasHeightTransition=0\nTransition=5\nBorder=grass\nDefault=Grass\nFloor="
        "Grass\n"
        "[TERRAIN TYPES]\nCount=2\n[TERRAIN0]\nName=Grass\n[TERRAIN1]\nName=Water\n[CROSSER "
        "TYPES]\nCount=1\n[CROSSER0]\nName=Road\n"
        "[GROUPS]\nCount=1\n[GROUP0]\nName=Barn\nRows=1\nColumns=2\nTile0=3\nTile1=4\n[TILES]\nCount=5\n";
    for (int tile = 0; tile < 5; ++tile) {
        text += fmt::format("[TILE{0}]\nModel=m{0}\n{1}", tile, tile == 2 ? "Top=Road\nBottom=Road\n" : "");
        for (const std::string_view corner : nwn::corner_keys)
            text += fmt::format("{0}=Grass\n{0}Height=0\n", corner);
    }
    return text;
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

struct Fixture {
    std::optional<std::string> corpus = test::shared_path("corpus/tilesets");
    Diagnostics diagnostics;

    Bytes read(const std::string& name) const { return read_file(corpus.value_or("") + '/' + name); }
    Set real(const std::string& name) {
        diagnostics = {};
        return nwn::read_set(read("set/" + name + ".set"), diagnostics);
    }
    static Area paint(const Set& set, const std::string& layout) {
        return paint_layout(parse_yaml(layout, "a.yaml"), set, {});
    }
    Grid solve(const Area& area, std::string_view seed = "0") {
        diagnostics = {};
        return area.solve(seed, diagnostics);
    }
    doctest::String said() const {
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics.list())
            text += fmt::format("{}: {}\n", diagnostic.line, diagnostic.message);
        return text.c_str();
    }
};

nwn::Terrain terrain(const Set& set, std::string_view name) {
    return static_cast<nwn::Terrain>(nwn::index_of_name(set.terrains, name).value_or(999));
}

std::ptrdiff_t unsolved(const Grid& grid) {
    return std::count(grid.cells.begin(), grid.cells.end(), Placement{});
}

// Of the cell with its neighbour to the east (side 1) or north (2).
bool agree(const nwn::Outline& cell, const nwn::Outline& next, std::size_t side) {
    return cell.edges[side] == next.edges[(side + 2) % 4] &&
           cell.corners[side] == next.corners[(side + 3) % 4] &&
           cell.corners[side + 1] == next.corners[(side + 2) % 4];
}

TEST_CASE_FIXTURE(Fixture, "a set reads alike however it was saved") {
    const Set set = nwn::read_set(
        "\xEF\xBB\xBF" + replaced(replaced(small_set(), "\n", "\r\n"), "Model=", "MODEL\t= "), diagnostics);
    CHECK(said() == "");
    REQUIRE(set.tiles.size() == 5);
    CHECK(set.tiles[4].model == "m4");
}

TEST_CASE_FIXTURE(Fixture, "a broken set says what is wrong, and where") {
    for (const auto& [from, to, message] : std::vector<std::array<std::string, 3>>{
             {"[GENERAL]", "[GENERALS]", "no [GENERAL]"},
             {"Count=5", "Count=1000000", "28: Count is 1000000, but there is no [TILE5]"},
             {"Count=5", "Count=five", "28: Count of [TILES] is 'five'"},
             {"Tile1=4", "Tile1=5", "26: Tile1 of [GROUP0] is '5'"},
             {"Tile1=4", "", "Tile1 of [GROUP0] is missing"},
             {"Floor=Grass", "Floor=Lava", "8: Floor of [GENERAL] is 'Lava'"}}) {
        diagnostics = {};
        nwn::read_set(replaced(small_set(), from, to), diagnostics);
        CHECK(diagnostics.failed());
        CHECK(said() == Contains(message.c_str()));
    }
}

TEST_CASE_FIXTURE(Fixture, "an edit leaves the other cells as they were, and a seed changes them") {
    const Set set = nwn::read_set(small_set(), diagnostics);
    const Grid plain = solve(paint(set, "size: [8, 8]"));
    const Grid edited =
        solve(paint(set, "size: [8, 8]\nstrokes: [{crosser: road, path: [[-1, 0], [8, 0]]}]"));
    for (std::size_t i = 0; i < 64; ++i) {
        CHECK(plain.cells[i].tile < 2);
        CHECK((i < 8 ? edited.cells[i].tile == 2 && edited.cells[i].turns % 2 == 1
                     : edited.cells[i] == plain.cells[i]));
    }
    CHECK(solve(paint(set, "size: [8, 8]"), "1").cells != plain.cells);
}

TEST_CASE_FIXTURE(Fixture, "a cell that no tile fits says what it needed") {
    const Set set = nwn::read_set(small_set(), diagnostics);
    solve(paint(
        set,
        "size: [1, 1]\nstrokes:\n- {terrain: Water, at: [0, 1]}\n- {crosser: Road, path: [[0, 0], [1, 0]]}"));
    CHECK(said() == Contains("4: no tile fits cell [0, 0], which after this line needs TopLeft=Water "
                             "TopRight=Grass BottomLeft=Grass BottomRight=Grass Right=Road;"));
}

TEST_CASE_FIXTURE(Fixture, "corners and edges can be given directly") {
    const Set set = nwn::read_set(small_set(), diagnostics);
    const Area area =
        paint(set, "size: [2, 1]\ncorners: [Water . Grass+2, . . .]\nedges: [{at: [0, 0], right: Road}]");
    CHECK(area.corner({0, 1}) == nwn::Corner{terrain(set, "Water"), 0});
    CHECK(area.corner({2, 1}).height == 2);
    CHECK(area.outline({1, 0}).edges[3] == nwn::Crosser{0});
}

TEST_CASE_FIXTURE(Fixture, "a group turns about its first tile, and no stroke may change it") {
    const Set set = nwn::read_set(small_set(), diagnostics);
    const std::string layout = "size: [3, 3]\nstrokes:\n- {group: barn, at: [1, 1], turns: 1}\n";
    const Grid grid = solve(paint(set, layout));
    CHECK(grid.cells[4] == Placement{3, 1, 0});
    CHECK(grid.cells[7] == Placement{4, 1, 0});
    CHECK_THROWS_WITH(paint(set, layout + "- {terrain: Water, at: [1, 3]}"),
                      Contains("cell [1, 2], which holds the group Barn from line 3"));
    CHECK_THROWS_WITH(paint(set, layout + "- {group: Barn, at: [2, 0]}"), Contains("cell [3, 0] is outside"));
    CHECK_THROWS_WITH(paint(set, layout + "- {group: Barm, at: [0, 0]}"), Contains("did you mean 'Barn'"));
    CHECK_THROWS_WITH(paint(set, layout + "- {raise: 1, at: [0, 0]}"), Contains("has no heights"));
    CHECK_THROWS_WITH(paint(set, "size: [100000, 1]"), Contains("from 1 to 256"));
}

constexpr std::string_view slope =
    "{\n( 0 0 9 ) ( 0 50 9 ) ( 70 0 30 ) top 3 5 30 0.5 2\n( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) a 0 0 0 1 1\n"
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) b 0 0 0 1 1\n( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) c 0 0 0 1 1\n}\n";

// Two cells of one prefab; the second is turned once and two steps up.
map::Map assembled(const std::string& prefab) {
    Diagnostics diagnostics;
    const Plan plan{{2, 1, {{0, 0, 0}, {0, 1, 2}}}, {"m"}, {100, 30, {{"ambient_color", "9 9 9"}}}};
    map::Map result = map::read(
        map::write(assemble(plan, {{"m.map", map::read(prefab, diagnostics)}}, diagnostics)), diagnostics);
    CHECK(diagnostics.list().empty());
    return result;
}

TEST_CASE("a prefab is turned and moved with its textures locked") {
    const std::string prefab = fmt::format(
        "{{\n\"classname\" \"worldspawn\"\n\"ambient_color\" \"1 1 1\"\n\"min_pixels\" \"5\"\n{}}}\n", slope);
    const map::Map result = assembled(prefab);
    REQUIRE(result.entities.size() == 1);
    const map::Entity& world = result.entities[0];
    CHECK(world.value("ambient_color") == "9 9 9");
    CHECK(world.value("min_pixels") == "5");
    REQUIRE(world.brushes.size() == 2);
    CHECK(world.brushes[1].faces[0].points[2] == map::Vec3{150, 120, 90});

    Diagnostics diagnostics;
    const map::Brush original = map::read(prefab, diagnostics).entities[0].brushes[0];
    const auto texel = [](const map::Axis& axis, const map::Vec3& point) {
        return dot(point, axis.direction) / axis.scale + axis.shift;
    };
    for (std::size_t i = 0; i < 12; ++i) {
        const map::Face& before = original.faces[i / 3];
        const map::Face& after = world.brushes[1].faces[i / 3];
        CHECK(texel(after.u, after.points[i % 3]) == doctest::Approx(texel(before.u, before.points[i % 3])));
        CHECK(texel(after.v, after.points[i % 3]) == doctest::Approx(texel(before.v, before.points[i % 3])));
    }
}

TEST_CASE("entities move with their tile and keep their links") {
    const map::Map result = assembled(R"(
        { "classname" "worldspawn" }
        { "classname" "light_spot" "origin" "10 0 5" "target" "Aim" "direction" "1 0 -1" "angle" "300" "_tb_id" "1" }
        { "classname" "target" "name" "aim" "next_node" "elsewhere" "angle" "-1" }
        { "classname" "Gem" "game_class" "Item" }
        { "classname" "Pad" "rotation" "0 0 1 90" }
        { "classname" "Sign" "rotation" "1 0 0 90" })");
    REQUIRE(result.entities.size() == 11);
    const map::Entity& light = result.entities[6];
    CHECK(light.value("origin") == "150 60 65");
    CHECK(light.value("direction") == "0 1 -1");
    CHECK(light.value("angle") == "30");
    CHECK(light.value("target") == "Aim_1_0");
    CHECK(light.find("_tb_id") == nullptr);
    CHECK(result.entities[2].value("name") == "aim_0_0");
    CHECK(result.entities[7].value("next_node") == "elsewhere");
    CHECK(result.entities[7].value("angle") == "-1");
    CHECK(result.entities[8].value("rotation") == "0 0 -1 90");
    CHECK(result.entities[9].value("rotation") == "1 0 0 0");
    CHECK(result.entities[10].value("rotation") == "0.57735 0.57735 -0.57735 120");
}

TEST_CASE("a trigger does not fall to another cell's door") {
    const map::Map result =
        assembled(R"({ "classname" "trigger" } { "classname" "door_elevator" } { "classname" "path_node" })");
    std::string classes;
    for (const map::Entity& entity : result.entities) classes += entity.value("classname")[0];
    CHECK(classes == "wttdpdp");
}

TEST_CASE_FIXTURE(Fixture, "a map that would be too large is refused before it is made") {
    const Plan plan{{256, 256, std::vector<Placement>(65536, {0, 0, 0})}, {"m"}};
    const map::Map prefab{{{.brushes = std::vector<map::Brush>(100, {std::vector<map::Face>(6)})}}};
    CHECK_THROWS_WITH(assemble(plan, {{"m.map", prefab}}, diagnostics), Contains("over the limit"));
}

TEST_CASE_FIXTURE(Fixture, "the game's sets load, and a new area solves") {
    if (!corpus) return;
    // Terrains, crossers, rules, tiles, terrain tiles, groups, door sections; or a warning.
    for (const auto& [name, counts, warning] : std::vector<std::array<std::string, 3>>{
             {"tms01", "1 1 0 16 13 2 0", "heights but no primary rules"},
             {"ttr01", "3 4 28 283 151 67 38", "Doors of [TILE280]"},
             {"tic01", "6 2 36 179 135 34 97", ""},
             {"tde01", "3 4 9 172 124 28 57", ""},
             {"tcn01", "5 4 76 408 147 89 104", ""},
             {"trs02", "7 4 41 1306 1173 94 50", "terrain 'padding' is not declared"},
             {"trs02", "", "crosser 'path' is not declared"},
             {"trs02", "", "is empty, and is read as 0"},
             {"dag01", "", "Doors of [TILE2]"},
             {"tib01", "", "'Room' is not declared"},
             {"tni01", "", "Doors of [TILE369]"},
             {"tni01", "", "shares the model"},
             {"tni01", "", "[GROUP24] shares Tile0=175 with [GROUP20]"},
             {"ttz01", "", "heights but no primary rules"}}) {
        const std::string& set_name = name;
        CAPTURE(set_name);
        const Set set = real(name);
        REQUIRE_FALSE(diagnostics.failed());
        CHECK(said() == Contains(warning.c_str()));
        int loose = 0;
        int doors = 0;
        for (const nwn::Tile& tile : set.tiles) {
            loose += tile.grouped ? 0 : 1;
            doors += tile.doors;
        }
        if (!counts.empty()) {
            CHECK(fmt::format("{} {} {} {} {} {} {}", set.declared_terrains, set.declared_crossers,
                              set.rules.size(), set.tiles.size(), loose, set.groups.size(), doors) == counts);
        }
        CHECK(unsolved(solve(Area(set, 3, 3))) == (name == "dag01" ? 1 : 0));
    }
}

TEST_CASE_FIXTURE(Fixture, "the rural set has the measured candidates") {
    if (!corpus) return;
    const Set set = real("ttr01");
    CHECK(set.groups[25].name == "ShipDocked01_2x2");
    CHECK(set.groups[25].tiles == std::vector{178, 180, 177, 179});
    CHECK(set.groups[41].name == "ShipDocked02_2x2");
    CHECK(set.groups[41].tiles == std::vector{230, 180, -1, 179});

    const auto check = [&](const std::string& top_left, const std::string& edges,
                           const std::vector<int>& tiles, const std::vector<int>& turns) {
        const Area area = paint(
            set, fmt::format("size: [1, 1]\ncorners: [{} Grass, Grass Grass]\nedges: [{{at: [0, 0], {}}}]",
                             top_left, edges));
        std::vector<Placement> wanted;
        for (const int tile : tiles) {
            for (const int turn : turns) wanted.push_back({tile, turn, 0});
        }
        CHECK(Matcher(set).candidates(area.outline({0, 0})) == wanted);
    };
    check("Grass", "", {109, 114, 115, 116, 119, 120, 121, 122, 123, 124, 125, 126}, {0, 1, 2, 3});
    check("Grass", "top: Road, bottom: Road", {65, 209}, {0, 2});
    check("Grass+1", "", {3, 188, 189}, {0});
    check("Water", "", {10, 190, 191}, {3});
    check("Grass", "top: Road, bottom: Road, left: Stream, right: Stream", {243}, {1, 3});
    check("Trees", "left: Road, right: Road", {}, {});
}

TEST_CASE_FIXTURE(Fixture, "the rural set takes hills, ships and ponds") {
    if (!corpus) return;
    const Set set = real("ttr01");
    const Area hill = paint(set, "size: [6, 6]\nstrokes: [{raise: 2, at: [3, 3]}]");
    const Area ship = paint(set, "size: [6, 6]\nstrokes: [{group: 25, at: [2, 2]}]");
    int water = 0;
    for (int i = 0; i < 49; ++i) {
        const Place corner{i % 7, i / 7};
        CHECK(hill.corner(corner).height ==
              std::max(0, 2 - std::max(std::abs(corner.x - 3), std::abs(corner.y - 3))));
        water += ship.corner(corner).terrain == terrain(set, "Water") ? 1 : 0;
    }
    const Grid grid = solve(hill);
    CHECK(unsolved(grid) == 0);
    CHECK(std::count_if(grid.cells.begin(), grid.cells.end(),
                        [](Placement cell) { return cell.base == 1; }) == 4);
    CHECK(water == 6);
    CHECK(unsolved(solve(ship)) == 0);
    CHECK(solve(ship).cells[3 * 6 + 2].tile == 177);

    // The pier runs on through the hole of this L.
    const Grid holed =
        solve(paint(set,
                    "size: [6, 6]\nstrokes: [{terrain: Water, at: [0, 0], to: [6, 6]}, {crosser: Road, path: "
                    "[[2, -1], [2, 6]]}, {group: ShipDocked02_2x2, at: [2, 2]}]"));
    CHECK(unsolved(holed) == 0);
    CHECK_FALSE(set.tiles[holed.cells[3 * 6 + 2].tile].grouped);

    const Area pond =
        paint(set, "size: [6, 6]\nstrokes: [{raise: 1, at: [3, 3]}, {terrain: Water, at: [3, 3]}]");
    CHECK(pond.corner({2, 3}) == nwn::Corner{terrain(set, "Grass"), 1});
}

TEST_CASE_FIXTURE(Fixture, "a primary rule walls one room off from another") {
    if (!corpus) return;
    Set set = real("tic01");
    const std::string layout =
        "size: [3, 3]\nstrokes: [{terrain: Wall, at: [0, 0], to: [3, 3]}, {terrain: Rich, at: [1, 1]}, "
        "{terrain: Storage, at: [2, 2]}]";
    CHECK(paint(set, layout).corner({1, 1}).terrain == terrain(set, "Wall"));
    CHECK(unsolved(solve(paint(set, layout))) == 0);
    set.rules.clear();
    CHECK(unsolved(solve(paint(set, layout))) == 1);
}

TEST_CASE_FIXTURE(Fixture, "real palettes reach their groups") {
    if (!corpus) return;
    const Set rural = real("ttr01");
    const auto anthill = link_palette(rural, nwn::read_palette(read("itp/ttr01_anthill.txt")), diagnostics);
    REQUIRE(anthill.size() == 1);
    CHECK(anthill[0].tile == 131);
    CHECK(anthill[0].group == 6);
    CHECK(said() == Contains("no entry reaches group 0"));

    const Set dungeon = real("tde01");
    const Bytes bytes = read("itp/tde01palstd.itp");
    const auto entries = nwn::read_palette(bytes);
    std::array<int, 4> branches{};
    for (const nwn::PaletteEntry& entry : entries) ++branches[static_cast<std::size_t>(entry.branch)];
    CHECK(branches == std::array{17, 11, 8, 0});
    diagnostics = {};
    std::set<std::string> links;
    for (const PaletteLink& link : link_palette(dungeon, entries, diagnostics)) {
        CHECK(dungeon.groups[link.group].tiles[0] == link.tile);
        links.insert(fmt::format("{} {} {}", link.model, link.tile, link.group));
    }
    CHECK(said() == "");
    CHECK(links.size() == 28);
    CHECK(links.contains("tde01_g07_01 68 2"));
    for (std::size_t size = 0; size < bytes.size(); size += 13)
        CHECK_THROWS_AS(nwn::read_palette(bytes.substr(0, size)), Error);
}

TEST_CASE_FIXTURE(Fixture, "in real areas, neighbours agree when turns are counter-clockwise") {
    if (!corpus) return;
    int pairs = 0;
    std::string disagreeing;
    for (const std::string name : {"tcn01_duvenbawer", "tde01_area039", "tde01_heartofdarknessf",
                                   "tic01_area048", "tic01_nibelungbastion", "tic01_sauriatowerlvl2",
                                   "ttr01_area028", "ttr01_area035", "ttr01_area043", "ttr01_area049"}) {
        const Bytes text = read("areas/" + name + ".txt");
        const auto words = split(text, " ,\n");
        const auto number = [&](std::size_t i) {
            return static_cast<int>(parse_integer(words[i]).value_or(0));
        };
        const Set set = real(std::string(words[0]));
        Grid grid{number(1), number(2)};
        for (std::size_t i = 3; i < words.size(); i += 3)
            grid.cells.push_back({number(i), number(i + 1), number(i + 2)});
        CHECK(to_text(set, grid) == text);
        for (int i = 0; i < grid.width * grid.height; ++i) {
            for (const std::size_t side : {1, 2}) {
                const Place next = Place{i % grid.width, i / grid.width} + edge_steps[side];
                if (next.x == grid.width || next.y == grid.height) continue;
                ++pairs;
                if (!agree(outline_of(set, grid.cells[i]),
                           outline_of(set, grid.cells[next.y * grid.width + next.x]), side)) {
                    disagreeing += fmt::format("{} {} {};", name, next.x, next.y);
                }
            }
        }
    }
    CHECK(pairs == 1'590);
    CHECK(disagreeing == "tic01_sauriatowerlvl2 4 5;");
}

}  // namespace
}  // namespace difbuild::tileset
