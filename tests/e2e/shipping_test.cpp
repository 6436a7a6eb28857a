// Levels of detail as the manifest lists them, and bundles.
#include <algorithm>
#include <filesystem>

#include "base/data/hash.h"
#include "formats/dif/queries.h"
#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

// `count` pillars in a row that is always as long.
std::string pillars(int count, const Words& keys = {}, const std::string& texture = "wall") {
    std::string brushes;
    for (int i = 0; i < count; ++i)
        brushes += box_text({240.0 * i / count, 0, 0}, {240.0 * (i + 1) / count - 8, 32, 64}, texture);
    return entity_text("worldspawn", keys, brushes);
}

std::size_t count_drawn(const dif::Interior& level) {
    return std::ranges::count(dif::drawn_surfaces(level), true);
}

struct Levels : Example {
    Levels() {
        write("data/wall.png", png(16, 1));
        write("data/z_near.map", pillars(4, {"detail_number", "7", "min_pixels", "5"}));
        write("data/m_9.map", pillars(2, {"detail_number", "3", "min_pixels", "50"}));
        write("data/far/a.map", pillars(1, {"min_pixels", "500"}));
    }
    void list(const std::string& lods) const {
        write("difbuild.yaml",
              "version: 1\ninteriors:\n  - output: data/free name.dif\n    lods: [" + lods + "]\n");
    }
    std::vector<dif::Interior> levels() const { return dif::read(read("data/free name.dif")).levels; }
};

TEST_CASE_FIXTURE(Levels, "listed levels keep the list's order and its settings, whatever the maps say") {
    list(
        "{map: data/z_near.map, min-pixels: 300}, data/m_9.map, {map: data/far/a.map, min-pixels: 9, "
        "low-detail: true}");
    write("difbuild.yaml", read("difbuild.yaml") + "  - maps: data/**/*.map\n");
    write("data/other.map", pillars(1));
    CHECK(build().outputs() == "data/free name.dif data/other.dif");
    const std::vector<dif::Interior> built = levels();
    REQUIRE(built.size() == 3);
    for (std::size_t i = 0; i < 3; ++i) {
        CHECK(built[i].detail_level == i);
        CHECK(built[i].min_pixels == std::array{300U, 50U, 9U}[i]);
        CHECK(count_drawn(built[i]) == std::array{24U, 12U, 6U}[i]);
    }
    edit("difbuild.yaml", "300", "200");
    CHECK(build().stages() == "link");
}

TEST_CASE("low-detail leaves the lights out of its own level only") {
    const Example project;
    project.write("data/wall.png", png(16, 1));
    project.write("data/a.map",
                  pillars(1) + entity_text("light_omni", {"origin", "100 16 90", "color", "0 255 0"}));
    project.write("difbuild.yaml",
                  "{version: 1, interiors: [{output: data/a.dif, lods: [data/a.map, {map: data/a.map, "
                  "min-pixels: 1, low-detail: true}]}]}");
    project.build();
    const auto is_white = [&](const std::string& level) {
        project.build({"preview", "data/a.dif", "--level", level, "--top", "--show", "lightmaps",
                       "--daylight", "0", "--size", "9x9", "-o", "a.png"});
        const image::Image picture = image::read(project.read("a.png"));
        return picture.pixels[40 * picture.channels] == 255;
    };
    CHECK_FALSE(is_white("0"));
    CHECK(is_white("1"));
}

TEST_CASE_FIXTURE(Levels, "a map that two outputs use is compiled once") {
    write("difbuild.yaml", R"(version: 1
interiors:
  - {output: data/one.dif, lods: [data/m_9.map]}
  - {output: data/two.dif, lods: [{map: data/z_near.map, min-pixels: 99}, {map: data/m_9.map, min-pixels: 7}]}
)");
    std::map<std::string, int> runs;
    for (const Event& event : build({"-j4"}).events("stage")) {
        if (event["status"] == "ran" && event["source"] == "data/m_9.map") ++runs[event["stage"]];
    }
    for (const char* stage : {"parse", "bsp", "surfaces", "light"}) CHECK(runs[stage] == 1);
}

TEST_CASE_FIXTURE(Levels, "levels that do not step down are warned of, at the map to blame") {
    const auto check_warns = [&](const std::string& lods, const std::string& file, const std::string& text) {
        list(lods);
        const Run result = difbuild_json(*this);
        CAPTURE(result.out);
        CHECK(result.status == 0);
        const std::vector<Event> warnings = result.events("diagnostic");
        REQUIRE(warnings.size() == 1);
        CHECK(warnings[0]["file"] == file);
        CHECK(warnings[0]["message"].find(text) != std::string::npos);
    };
    check_warns("data/m_9.map, data/far/a.map", "data/far/a.map", "min_pixels 500");
    check_warns("data/m_9.map, data/z_near.map", "data/z_near.map", "24 against 12");
    write("data/far/a.map", pillars(1, {"min_pixels", "1", "geometry_scale", "16"}));
    check_warns("data/m_9.map, data/far/a.map", "data/far/a.map", "different bounds");
}

TEST_CASE_FIXTURE(Levels, "a generated level needs a map before it, and a share from 0 to 1") {
    list("{generate: 0.5}, data/m_9.map");
    check_fails(difbuild(*this), "difbuild.yaml:4:12", 2);
    list("data/m_9.map, {generate: 10}");
    check_fails(difbuild(*this), "difbuild.yaml:4:", 2);
}

TEST_CASE(
    "a generated level keeps to its share and to the outline, and follows lights and textures cheaply") {
    const Example village("village");
    const std::string inn = "data/interiors/village/houses/inn/inn_0.map";
    village.write("difbuild.yaml", "{version: 1, interiors: [{output: data/inn.dif, lods: [" + inn +
                                       ", {generate: 0.1, min-pixels: 20}]}]}");
    village.build();
    const dif::File file = dif::read(village.read("data/inn.dif"));
    REQUIRE(file.levels.size() == 2);
    CHECK(file.levels[1].min_pixels == 20);
    CHECK(count_drawn(file.levels[1]) * 10 <= count_drawn(file.levels[0]));
    CHECK(file.levels[1].zoning.portals.empty());

    const Run inspected = village.build({"inspect", "--silhouettes", "data/inn.dif"});
    CHECK(std::stod(inspected.events("interior").at(1)["silhouette"]) > 0.95);

    village.edit(inn, "village/plaster", "village/stone");
    village.write(inn, village.read(inn) + entity_text("light_omni", {"origin", "0 0 400"}));
    CHECK(village.build().stages() == "carry-over light link parse");
}

// Unpacks with another program than the library that packed it.
void unzip(const Folder& from, const std::string& zip, const Folder& into) {
    REQUIRE(run({into.path(), {"unzip", "-q", from / zip}}).status == 0);
}

TEST_CASE("the village's bundle holds what its list says, and the game's search finds every texture in it") {
    const Example village("village"), game;
    village.write("data/interiors/village/unused.png", png(16, 1));
    village.build({"village"});
    unzip(village, "dist/village.zip", game);

    const Bytes contents = game.read("village.contents.json");
    Words interiors;
    for (const std::string& file : game.files()) {
        if (file == "village.contents.json") continue;
        CAPTURE(file);
        CHECK(game.read(file) == village.read(file));
        const std::size_t start = contents.find("{\"path\":\"" + file + '"');
        REQUIRE(start != Bytes::npos);
        const std::string line = contents.substr(start, contents.find('\n', start) - start);
        CHECK(line.find(to_hex(hash_of(game.read(file)))) != Bytes::npos);
        if (file.ends_with("mill.dif")) CHECK(line.find(R"({"min_pixels":40,"surfaces":)") != Bytes::npos);
        if (file.ends_with(".dif")) interiors.push_back(file);
        CHECK_FALSE(file.ends_with(".map"));
    }
    CHECK(interiors.size() == 5);
    CHECK(game.has("data/missions/village.mis"));
    CHECK_FALSE(game.has("data/interiors/village/unused.png"));
    interiors.insert(interiors.begin(), {"preview", "-o", "all.png", "--size", "8x8"});
    game.build(interiors);
}

struct Shipping : Example {
    Shipping() {
        write("difbuild.yaml", R"(version: 1
interiors: [{maps: src/*.map, textures: base/textures, output-dir: base/interiors}]
bundles:
  zipped: {output: dist/a.zip, include: [base/interiors, "base/missions/*.mis"]}
  loose: {output: dist/a, include: [base/interiors, "base/missions/*.mis"]}
)");
        write("base/textures/Wall.png", png(16, 1));
        write("base/missions/größe 1.mis", "new SimGroup(MissionGroup) {};");
        write("src/one.map", pillars(1));
        write("src/two.map", pillars(2));
    }
};

TEST_CASE_FIXTURE(Shipping,
                  "a zip and a folder hold the same, with a shared texture once, where the game looks") {
    build();
    const Folder game;
    run({game.path(), {"unzip", "-q", *this / "dist/a.zip"}, {"LC_ALL=C.UTF-8"}});
    REQUIRE(game.files() == Words{"a.contents.json", "base/interiors/Wall.png", "base/interiors/one.dif",
                                  "base/interiors/two.dif", "base/missions/größe 1.mis"});
    CHECK(files("dist/a") == game.files());
    for (const std::string& file : game.files()) CHECK(read("dist/a/" + file) == game.read(file));

    write("dist/a/notes.txt", "Not difbuild's.");
    write("base/missions/b.mis", "new SimGroup(B) {};");
    remove("base/missions/größe 1.mis");
    build();
    CHECK(files("dist/a/base/missions") == Words{"b.mis"});
    CHECK(has("dist/a/notes.txt"));
}

TEST_CASE_FIXTURE(Shipping, "the same inputs give the same zip, elsewhere and at another time") {
    build({"zipped"});
    CHECK_FALSE(has("dist/a"));
    const Shipping other;
    for (const std::string& file : other.files()) {
        const std::string text = other / file;
        const std::filesystem::path path = std::u8string(text.begin(), text.end());
        std::filesystem::last_write_time(
            path, std::filesystem::file_time_type::clock::now() - std::chrono::hours(999));
        std::filesystem::permissions(path, std::filesystem::perms::owner_all);
    }
    Launch launch = difbuild_in(other, {"-j1"});
    launch.environment = {"TZ=NZST-12NZDT,M9.5.0,M4.1.0/3"};
    CHECK(run(launch).status == 0);
    CHECK(other.read("dist/a.zip") == read("dist/a.zip"));
}

TEST_CASE_FIXTURE(Shipping, "repainting a texture packs again and compiles nothing") {
    build();
    CHECK(build().stages().empty());
    write("base/textures/Wall.png", png(16, 2));
    const Run result = build();
    CHECK(result.stages() == "bundle textures");
    CHECK(result.outputs() == "dist/a dist/a.zip");
    CHECK(read("dist/a/base/interiors/Wall.png") == png(16, 2));
}

TEST_CASE_FIXTURE(Shipping, "a texture that only a wad holds is packed as a PNG") {
    write("base/textures/art.wad", wad_with("BRICK", 32));
    write("src/two.map", pillars(2, {"wad", "art.wad"}, "brick"));
    build();
    const image::Image brick = image::read(read("dist/a/base/interiors/brick.png"));
    CHECK(brick.width == 32);
    CHECK(brick.pixels[2] == 30);
}

TEST_CASE_FIXTURE(Shipping, "a bundle that would be wrong is an error, and the last good one stays") {
    build();
    const Bytes good = read("dist/a.zip");
    SUBCASE("two textures that the game would confuse") {
        write("base/textures/old/wall.png", png(32, 3));
        write("src/two.map", pillars(2, {}, "old/wall"));
        const Run result = difbuild(*this);
        check_fails(result, "base/textures/old/wall.png");
        CHECK(result.says("base/textures/Wall.png"));
    }
    SUBCASE("a broken map") {
        write("src/two.map", "{");
        write("src/one.map", pillars(3));
        check_fails(difbuild(*this), "src/two.map:1");
    }
    SUBCASE("a pattern that takes nothing") {
        remove("base/missions");
        check_fails(difbuild(*this), "base/missions/*.mis");
    }
    CHECK(read("dist/a.zip") == good);
}

}  // namespace
}  // namespace difbuild::test
