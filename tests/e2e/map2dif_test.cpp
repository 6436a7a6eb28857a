// The original's command line.
#include <doctest/doctest.h>

#include <algorithm>

#include "formats/dif/dif.h"
#include "support/maps.h"
#include "support/paths.h"
#include "support/program.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

std::string hut(const std::string& detail_number, const std::string& min_pixels) {
    return entity_text("worldspawn", {"detail_number", detail_number, "min_pixels", min_pixels},
                       room_text({-128, -128, 0}, {128, 128, 128}, true)) +
           entity_text("light_omni", {"origin", "0 0 64"});
}

struct Hut : Folder {
    Hut() {
        write("data/maps/hut_0.map", hut("0", "200"));
        write("data/maps/hut_1.map", hut("1", "20"));
        write("data/WALL.PNG", image::write_png(flat_image(64, 64, {200, 100, 50})));
    }
    Run map2dif(Words words) const {
        words.insert(words.begin(), program_path("map2dif"));
        return run({path(), words});
    }
    // Of the whole set, unless a flag says otherwise.
    dif::File compiled(Words flags) const {
        flags.emplace_back("data/maps/hut_0.map");
        REQUIRE(map2dif(flags).status == 0);
        return dif::read(read("data/maps/hut.dif"));
    }
};

TEST_CASE_FIXTURE(Hut, "map2dif: any member compiles the set, to difbuild's bytes, and leaves no state") {
    REQUIRE(map2dif({"data/maps/hut_1.map"}).status == 0);
    const Bytes ours = read("data/maps/hut.dif");
    CHECK(dif::read(ours).levels.size() == 2);
    CHECK(!has(".difbuild"));
    remove("data/maps/hut.dif");
    REQUIRE(difbuild(*this).status == 0);
    CHECK(read("data/maps/hut.dif") == ours);
}

TEST_CASE_FIXTURE(Hut, "map2dif: TrenchBroom's profile works") {
    const Run result = map2dif({"-v", "-h", "-t", *this / "data", *this / "data/maps/hut_0.map"});
    CHECK(result.status == 0);
    CHECK(result.out.starts_with("map2dif (difbuild) "));
    CHECK(has("data/maps/hut.dif"));
}

TEST_CASE_FIXTURE(Hut, "map2dif: each flag does its job") {
    const dif::File plain = compiled({});
    CHECK(compiled({"-d"}).levels.size() == 1);
    CHECK(compiled({"-h"}).levels[0].nodes.size() <= plain.levels[0].nodes.size());
    CHECK(compiled({"-e"}).levels[0].bounds.min[2] == plain.levels[0].bounds.min[2] - 2);
    CHECK(compiled({"-q", "3"}).levels[0].points == plain.levels[0].points);
    CHECK(plain.preview_png.empty());
    CHECK(image::read(compiled({"-p"}).preview_png).width > 0);

    const dif::File low = compiled({"-l"});
    CHECK(low.levels.size() == 1);
    const auto pixels = image::read(low.levels[0].lighting.sheets.at(0).png).pixels;
    CHECK(*std::min_element(pixels.begin(), pixels.end()) == 255);

    CHECK(!has("data/maps/hut.flr"));
    compiled({"-g"});
    CHECK(!read("data/maps/hut.flr").empty());
    CHECK(map2dif({"-n", "data/maps/hut_0.map"}).says("of  65536 surfaces"));
    CHECK(map2dif({"-o", "out dir", "data/maps/hut_0.map"}).status == 0);
    CHECK(has("out dir/hut.dif"));
}

TEST_CASE_FIXTURE(Hut, "map2dif: -s keeps the search to one folder, and -t names it") {
    const Run result = map2dif({"-s", "data/maps/hut_0.map"});
    CHECK(result.status == 1);
    CHECK(result.says("data/maps/hut_0.map:6: error:"));
    CHECK(!has("data/maps/hut.dif"));
    CHECK(map2dif({"-s", "-t", "data", "data/maps/hut_0.map"}).status == 0);
    CHECK(map2dif({"-s", "--missing-textures=placeholder", "data/maps/hut_0.map"}).says("WHITE.png"));
}

TEST_CASE_FIXTURE(Hut, "map2dif: bad input fails and leaves the last .dif whole") {
    compiled({});
    const Bytes before = read("data/maps/hut.dif");
    write("data/maps/hut_1.map",
          "{\n\"classname\" \"worldspawn\"\n{\n( -19x2 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall 0 0 0 1 1\n}\n}\n");
    const Run result = map2dif({"data/maps/hut_0.map"});
    CHECK(result.status == 255);
    CHECK(result.says("data/maps/hut_1.map:4: error:"));
    CHECK(read("data/maps/hut.dif") == before);
    for (const Words& words : {Words{}, Words{"none.map"}, Words{"--lighting=nice", "data/maps/hut_0.map"}})
        CHECK(map2dif(words).status == 255);
}

}  // namespace
}  // namespace difbuild::test
