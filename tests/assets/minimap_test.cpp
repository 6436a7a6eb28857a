#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <list>

#include "assets/minimap/canvas.h"
#include "assets/minimap/level.h"
#include "assets/minimap/plot.h"
#include "base/data/hash.h"
#include "formats/battlefield/rfa.h"
#include "formats/dds/dds.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/samples.h"

namespace difbuild::minimap {
namespace {

using doctest::Contains;
using image::Image;

// The real files, kept for the views that refer to them.
struct Corpus {
    std::optional<std::string> folder = test::shared_path("corpus/battlefield");
    std::list<Bytes> files;
    Diagnostics diagnostics;

    ByteView read(const std::string& name) {
        return files.emplace_back(read_file(folder.value_or("") + '/' + name));
    }
    Level level(const std::string& name) { return level_in_archives({{name, read(name)}}); }
    battlefield::EventLog log(const std::string& name) {
        return battlefield::read_event_log(read("logs/" + name), diagnostics);
    }
    std::vector<Mark> events(const battlefield::EventLog& log, const std::string& kind) {
        return select_events(log, std::array{kind}, diagnostics);
    }
};

Bytes bytes_of(const Level& level, std::string_view name) {
    return level.file(name).value_or(LevelFile{}).bytes;
}

Colour colour_at(const Image& image, std::size_t x, std::size_t y) {
    const std::uint8_t* pixel = &image.pixels[(y * image.width + x) * image.channels];
    return {pixel[0], pixel[1], pixel[2]};
}

void check_lands(const Frame& frame, Point point, double x, double y) {
    CHECK(std::abs(frame.pixel(point, {512, 512})[0] - x) < 0.06);
    CHECK(std::abs(frame.pixel(point, {512, 512})[1] - y) < 0.06);
}

std::size_t count_inside(const Frame& frame, const std::vector<Mark>& marks) {
    return std::count_if(marks.begin(), marks.end(),
                         [&](const Mark& mark) { return frame.contains(mark.point); });
}

// "kind label east north;" for each mark, or the first problem.
std::string table(std::string_view text, North north = North::z) {
    Diagnostics diagnostics;
    std::string result;
    for (const Mark& mark : read_table(text, north, "file", diagnostics)) {
        result += fmt::format("{} {} {} {};", mark.kind, mark.label, mark.point.east, mark.point.north);
    }
    return diagnostics.failed()
               ? fmt::format("{}: {}", diagnostics.list()[0].line, diagnostics.list()[0].message)
               : result;
}

TEST_CASE("a script's comments are skipped, and the last command counts") {
    const auto script = battlefield::read_script(
        "console.worldSize 1024\r\nGEOMETRYTEMPLATE.WORLDSIZE\t4096\r\nRem console.worldSize "
        "1\r\nBeginRem\r\n"
        "Game.setActiveCombatArea 1 2 3 4\r\nEndRem\r\nGeometryTemplate.yScale .5");
    CHECK(script.world_size == 4096);
    CHECK(script.y_scale == 0.5);
    CHECK_FALSE(script.combat_area);
    CHECK_THROWS_WITH(battlefield::read_script("game.setActiveCombatArea 1 2"), Contains("needs 4 numbers"));
}

TEST_CASE("tables read alike however they were saved") {
    for (const char* text :
         {"x,z,kind,label\n1.5,2,gem,Café\n", "\xEF\xBB\xBFX,Z,Kind,Label\r\n1.5,2,gem,\"Café\"",
          "Playtest, day 2\n\nlabel;X (m);y;Z (m);kind\nCafé;1,5;9;2;gem\n;;;;\n",
          "kind\tx\tz\tlabel\rgem\t1.5\t2\tCafé\r"}) {
        CHECK(table(text) == "gem Café 1.5 2;");
    }
    CHECK(table("1/2/3\n4 5 6") == "file  1 3;file  4 6;");
    CHECK(table("1/2/3", North::y) == "file  1 2;");
    CHECK(table("x,z,label\n1,2,\"a, \"\"b\"\"\"") == "file a, \"b\" 1 2;");
}

TEST_CASE("a bad row is an error with its line") {
    CHECK(table("x,z\n1,2\n\n3,north").starts_with("4: z is 'north'"));
    CHECK(table("x,z\nnan,2").starts_with("2: x is 'nan'"));
    CHECK(table("x,z\n1,5,2,5").starts_with("2: this row has more columns"));
    CHECK(table("x;z\n942;830\n1.372;1.000").starts_with("3: '1.372' may have a thousands separator"));
    CHECK(table("x;z\n1.372;830.25") == "file  1.372 830.25;");
    CHECK(table("x,y\n1,2").starts_with("1: the header needs a column z"));
    CHECK(table("1/2/3\n1/2").starts_with("2: this is no position"));
    CHECK_THROWS_WITH(table("x,z\n1,\"2"), Contains("never closed"));
}

TEST_CASE("a log's unknown places are skipped and counted") {
    std::string text = "<bf:log>";
    for (const char* place : {"1/2/3", "(unknown)", "0/0/0"}) {
        text += fmt::format(
            R"(<bf:event name="spawnEvent"><bf:param name="player_location">{}</bf:param></bf:event>)",
            place);
    }
    Diagnostics diagnostics;
    const auto log = battlefield::read_event_log(text + "</bf:log>", diagnostics);
    CHECK(select_events(log, std::array<std::string, 1>{"spawns"}, diagnostics).size() == 1);
    REQUIRE(diagnostics.list().size() == 1);
    CHECK(diagnostics.list()[0].message == "spawns: skipped 2 events with no known position");
    CHECK_THROWS_WITH(battlefield::read_event_log("<html/>", diagnostics),
                      Contains("not a Battlefield event log"));
}

TEST_CASE("north is up, and what is outside the frame is not drawn") {
    const Image map = test::flat_image(64, 64);
    const Frame frame{100, 200, 128, 128};
    const Image image =
        plot(map, frame, std::vector<Mark>{{{120, 308}, "a"}, {{208, 220}, "b"}}, {.legend = false});
    CHECK(colour_at(image, 10, 10) != Colour{});
    CHECK(colour_at(image, 54, 54) != Colour{});
    CHECK(colour_at(image, 10, 10) != colour_at(image, 54, 54));
    CHECK(colour_at(image, 10, 54) == Colour{});
    for (const bool heat : {false, true}) {
        CHECK(plot(map, frame, std::vector<Mark>{{{228, 210}, "a"}, {{99.9, 210}, "a"}}, {heat, 0, false})
                  .pixels == map.pixels);
    }
    CHECK(plot(map, frame, {}, {}).pixels == map.pixels);
}

TEST_CASE("a crowd is hotter than a straggler, and the legend hides nothing") {
    std::vector<Mark> marks(9, {{20, 20}, "deaths"});
    marks.push_back({{100, 100}, "deaths"});
    const auto draw = [&](bool legend) {
        return plot(test::flat_image(128, 128), {0, 0, 128, 128}, marks, {true, 6, legend});
    };
    const Image bare = draw(false);
    CHECK(colour_at(bare, 20, 108)[1] > colour_at(bare, 100, 28)[1]);
    CHECK(colour_at(bare, 100, 28) != Colour{});
    CHECK(colour_at(bare, 64, 64) == Colour{});
    const Image with_legend = draw(true);
    REQUIRE(with_legend.height > 128);
    CHECK(std::equal(bare.pixels.begin(), bare.pixels.end(), with_legend.pixels.begin()));
}

TEST_CASE("a transparent map is put over the background") {
    CHECK(flattened({2, 1, 4, {255, 255, 255, 255, 9, 9, 9, 0}}, {1, 2, 3}).pixels ==
          std::vector<std::uint8_t>{255, 255, 255, 1, 2, 3});
}

TEST_CASE_FIXTURE(Corpus, "real archives give their frames") {
    if (!folder) return;
    struct Row {
        std::string name;
        Frame frame;
        double world = 0;  // 0 where it was not measured.
        double y_scale = 0;
    };
    for (const Row& row : std::vector<Row>{{"el_alamein", {0, 0, 2048, 2048}, 2048, 0.6},
                                           {"bocage", {0, 0, 2048, 2048}, 2048, 0.6},
                                           {"wake", {0, 0, 2048, 2048}, 2048, 0.6},
                                           {"berlin", {1536, 1536, 512, 512}, 2048, 0.6},
                                           {"omaha_beach", {512, 512, 1024, 1024}, 2048, 0.35},
                                           {"stalingrad", {320, 52, 416, 416}, 1024, 0.7},
                                           {"guadalcanal", {0, 0, 4096, 4096}, 4096},
                                           {"aberdeen", {0, 0, 1024, 1024}, 1024},
                                           {"battle_of_the_bulge", {0, 0, 1280, 1280}, 0, 1},
                                           {"liberation_of_caen", {360, 460, 1229, 1229}}}) {
        CAPTURE(row.name);
        const Level real = level("rfa/" + row.name + ".rfa");
        const auto terrain = battlefield::read_script(bytes_of(real, terrain_script));
        CHECK(frame_of(real) == row.frame);
        if (row.world > 0) CHECK(terrain.world_size == row.world);
        if (row.y_scale > 0) CHECK(terrain.y_scale == row.y_scale);
    }
    CHECK(battlefield::Archive(read("rfa/berlin.rfa")).entries().size() == 21);
    check_lands(frame_of(level("rfa/berlin.rfa")), {1809.53, 1811.03}, 273.5, 237.0);
    check_lands(frame_of(level("rfa/stalingrad.rfa")), {675.307, 406.597}, 437.3, 75.6);
}

TEST_CASE_FIXTURE(Corpus, "a real compressed archive unpacks") {
    if (!folder) return;
    const ByteView bytes = read("rfa/game.rfa");
    const battlefield::Archive archive(bytes);
    CHECK(archive.entries().size() == 70);
    std::size_t total = 0;
    std::string measured;
    for (const auto& entry : archive.entries()) {
        const Bytes content = archive.read(entry);
        total += content.size();
        if (entry.name.ends_with("/collision_Armor/HeavyArmor.con") ||
            entry.name.ends_with("/damage_system/DP.con")) {
            measured += fmt::format("{} {};", content.size(), to_hex(hash_of(content)));
        }
    }
    CHECK(total == 1'196'285);
    // Of the files whose SHA-256 begin 50157ac6402e2e43 and dfdf29c8f916ac75.
    CHECK(measured == "91121 328b4c8ecef890755b45cf255da665d2;15436 b3aaca22f94d8e55cbcfdbf2da6b1f32;");
    CHECK_THROWS_WITH(level("rfa/game.rfa"), Contains("has no Init/Terrain.con"));
    for (std::size_t size = 0; size + 4 < bytes.size(); size += 997)
        CHECK_THROWS_AS(battlefield::Archive(bytes.substr(0, size)), Error);
}

TEST_CASE_FIXTURE(Corpus, "a real mini-map is a white grid on nothing") {
    if (!folder) return;
    const ByteView bytes = read("GC_Mos_Entha/Textures/ingamemap.dds");
    CHECK(bytes_of(level("made/GC_Mos_Entha.rfa"), map_picture) == bytes);
    const Image image = dds::read(bytes);
    const auto pixels = ByteReader({reinterpret_cast<const char*>(image.pixels.data()), image.pixels.size()})
                            .read_array<std::uint32_t>(512 * 512);
    CHECK(std::count(pixels.begin(), pixels.end(), 0xFFFFFFFF) == 9'316);
    CHECK(std::count(pixels.begin(), pixels.end(), 0) == 252'828);
    CHECK(pixels[30 * 512 + 64] == 0xFFFFFFFF);
    CHECK(dds::read(read("GC_Mos_Entha/Menu/thumbnail.dds")).width == 128);
}

TEST_CASE_FIXTURE(Corpus, "X is east: Stalingrad's soldiers spawn inside its combat area") {
    if (!folder) return;
    const Level stalingrad = level("rfa/stalingrad.rfa");
    const auto spawns = battlefield::read_script(bytes_of(stalingrad, "Conquest/SoldierSpawns.con")).objects;
    CHECK(spawns.size() == 39);
    for (const auto& [x, y, z] : spawns) {
        CHECK(frame_of(stalingrad).contains({x, z}));
        CHECK_FALSE(frame_of(stalingrad).contains({z, x}));
    }
}

TEST_CASE_FIXTURE(Corpus, "a real game falls on its map") {
    if (!folder) return;
    const Level dart = level("made/Operation_Flaming_Dart.rfa");
    const Frame frame = frame_of(dart);
    CHECK(frame == Frame{0, 0, 2048, 2048});
    const auto game = log("ev_15567-20070311_1524.zxml");
    const Image map = dds::read(bytes_of(dart, map_picture));
    const auto on_water = [&](Point point) {
        const auto [x, y] = frame.pixel(point, {map.width, map.height});
        return colour_at(map, x, y)[2] > colour_at(map, x, y)[0] + 10;
    };
    const std::vector<Mark> spawns = events(game, "spawns");
    CHECK(spawns.size() == 313);
    CHECK(std::count_if(spawns.begin(), spawns.end(),
                        [&](const Mark& mark) { return on_water(mark.point); }) == 1);
    CHECK(std::count_if(spawns.begin(), spawns.end(), [&](const Mark& mark) {
              return on_water({mark.point.north, mark.point.east});
          }) == 170);

    CHECK(game.events.size() == 2'160);
    const auto scores = [&](std::string_view type) {
        return std::count_if(game.events.begin(), game.events.end(),
                             [&](const auto& event) { return event.score_type == type; });
    };
    CHECK(scores("Kill") == 244);
    CHECK(scores("TK") == 13);
    // The others are at the placeholder 0/0/0.
    CHECK(count_inside(frame, events(game, "kills")) == 240);
    CHECK(count_inside(frame, events(game, "team-kills")) == 12);
    CHECK(count_inside(frame, events(game, "deaths")) == 280);
    check_lands(frame, events(game, "kills")[0].point, 200.6, 243.8);
    check_lands(frame, events(game, "DeathNoMsg")[0].point, 234.8, 261.9);

    const Frame patched =
        frame_of(level_in_archives({{"a", read("made/patched/Operation_Flaming_Dart.rfa")},
                                    {"b", read("made/patched/Operation_Flaming_Dart_001.rfa")}}));
    CHECK(patched == Frame{512, 768, 1280, 1280});
    CHECK(count_inside(patched, events(game, "deaths")) == 184);
}

TEST_CASE_FIXTURE(Corpus, "real logs give every complete event") {
    if (!folder) return;
    const auto rounds = log("ev_14567-20040903_0139.xml");
    CHECK(rounds.rounds == 7);
    CHECK(rounds.events.size() == 279);
    CHECK(log("ev_14567-20040902_1829.xml").events.empty());
    CHECK(diagnostics.list().empty());
    const auto cut_off = log("ev_15567-20050327_1147.zxml");
    CHECK(cut_off.events.size() == 30'580);
    REQUIRE(diagnostics.list().size() == 1);
    CHECK(diagnostics.list()[0].severity == Severity::warning);

    CHECK(events(rounds, "kills").size() == 4);
    CHECK(events(rounds, "deaths").size() == 20);
    CHECK(events(cut_off, "kills").size() == 2'113);
    CHECK(events(cut_off, "deaths").size() == 2'475);
}

}  // namespace
}  // namespace difbuild::minimap
