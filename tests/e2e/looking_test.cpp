// `preview`, `inspect` and `init`: what a designer uses beside the editor.
#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text/text.h"
#include "formats/dif/dif.h"
#include "support/example.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

using Json = nlohmann::json;
using Colour = std::array<int, 3>;

// A red hut with a door and a green lamp. Its second level is a blue block.
struct Hut : Example {
    Hut() {
        constexpr Point min{-128, -128, 0}, max{128, 128, 128};
        write("data/red.png", image::write_png(flat_image(16, 16, {120, 0, 0})));
        write("data/blue.png", image::write_png(flat_image(16, 16, {0, 0, 120})));
        write("data/hut_0.map",
              entity_text("worldspawn", {"min_pixels", "80"}, room_text(min, max, true, "red")) +
                  entity_text("portal", {}, doorway_text(min, max)) +
                  entity_text("light_omni", {"origin", "0 0 32", "color", "0 255 0", "falloff1", "100",
                                             "falloff2", "400"}));
        write("data/hut_1.map", entity_text("worldspawn", {"detail_number", "1", "min_pixels", "10"},
                                            box_text(min, max, "blue")));
    }

    image::Image picture(Words options, const std::string& target = "data/hut_0.map") const {
        options.insert(options.begin(), {"preview", target, "-o", "out.png", "--size", "64x48"});
        build(std::move(options));
        return image::read(read("out.png"));
    }
};

Colour middle(const image::Image& picture) {
    const auto* pixel =
        &picture.pixels[(picture.height / 2 * picture.width + picture.width / 2) * picture.channels];
    return {pixel[0], pixel[1], pixel[2]};
}

bool is_only(int channel, const Colour& colour) {
    return colour[channel] > 20 &&
           colour[(channel + 1) % 3] + colour[(channel + 2) % 3] < colour[channel] / 4;
}

TEST_CASE_FIXTURE(Hut, "preview builds a map, and frames it from outside in its textures") {
    const image::Image view = picture({"--transparent"});
    CHECK(has("data/hut.dif"));
    REQUIRE(image::Size{view.width, view.height} == image::Size{64, 48});
    REQUIRE(view.channels == 4);
    CHECK(is_only(0, middle(view)));
    for (std::uint32_t x = 0; x < 64; ++x)
        CHECK(view.pixels[4 * x + 3] + view.pixels[4 * (47 * 64 + x) + 3] == 0);
    CHECK(is_only(2, middle(picture({"--level", "1"}))));
}

TEST_CASE_FIXTURE(Hut, "preview looks inside, at the light, the zones and the hulls") {
    CHECK(is_only(1, middle(picture({"--camera=0,0,2:0,1,0", "--show", "lightmaps"}))));
    CHECK(is_only(0, middle(picture({"--camera=0,0,2:0,1,0", "--show", "textures"}))));
    CHECK(middle(picture({"--camera=0,0,2:0,1,0"})) == Colour{0, 0, 0});  // Red under green light.

    CHECK(is_only(1, middle(picture({"--top", "--cut", "2", "--show", "lightmaps"}))));
    const Colour roof = middle(picture({"--top", "--show", "zones"}));
    const Colour floor = middle(picture({"--top", "--cut", "2", "--show", "zones"}));
    CHECK(std::abs(roof[0] - roof[2]) < 20);
    CHECK(std::ranges::max(floor) - std::ranges::min(floor) > 40);
    CHECK(middle(picture({"--top", "--show", "hulls"})) !=
          middle(picture({"--top", "--cut", "2", "--show", "hulls"})));
}

TEST_CASE_FIXTURE(Hut, "someone else's .dif is drawn as it is, and grey where a texture is missing") {
    build();
    const Example other;
    other.write("theirs.dif", read("data/hut.dif"));
    const Run result = difbuild(other, {"preview", "theirs.dif", "-o", "grey.jpg", "--size", "64x48"});
    CHECK(result.status == 0);
    CHECK(result.says("red"));
    CHECK(middle(image::read(other.read("grey.jpg")))[1] > 20);
    other.build({"preview", "theirs.dif", "-o", "red.png", "--size", "64x48", "--textures", *this / "data"});
    CHECK(is_only(0, middle(image::read(other.read("red.png")))));
    CHECK(other.files() == Words{"grey.jpg", "red.png", "theirs.dif"});
}

TEST_CASE_FIXTURE(Hut, "preview refuses what makes no picture, and writes nothing") {
    const auto preview = [&](Words options) {
        options.insert(options.begin(), {"preview", "data/hut_0.map", "-o", "out.png"});
        return difbuild(*this, options);
    };
    check_fails(preview({"--level", "2"}), "it has 2 levels");
    check_fails(preview({"--camera", "1,2,3"}), "X,Y,Z:X,Y,Z", 2);
    check_fails(preview({"--show", "zone"}), "zones", 2);
    check_fails(preview({"-o", "data/hut_0.map"}), ".png, .jpg or .glb", 2);
    remove("data/red.png");
    check_fails(preview({}), "'red'");
    CHECK_FALSE(has("out.png"));
}

TEST_CASE_FIXTURE(Hut, "a model is binary glTF, y up and in metres, with its images inside") {
    build({"preview", "data/hut_0.map", "-o", "hut.glb"});
    const Bytes glb = read("hut.glb");
    REQUIRE(glb.starts_with("glTF"));
    std::uint32_t json_size = 0;
    glb.copy(reinterpret_cast<char*>(&json_size), 4, 12);
    const Json model = Json::parse(glb.substr(20, json_size));
    double top = 0;
    for (const Json& part : model.at("meshes").at(0).at("primitives"))
        top = std::max<double>(
            top, model.at("accessors").at(part.at("attributes").at("POSITION").get<int>()).at("max").at(1));
    CHECK(top == 144.0 / 32);
    REQUIRE_FALSE(model.at("images").empty());
    for (const Json& picture : model.at("images")) CHECK(picture.contains("bufferView"));
}

TEST_CASE_FIXTURE(Hut, "both programs store a picture in the .dif when asked") {
    const auto stored = [&] { return dif::read(read("data/hut.dif")).preview_png; };
    build();
    CHECK(stored().empty());
    CHECK(build({"--preview"}).stages() == "preview");
    const Bytes ours = stored();
    CHECK(is_only(0, middle(image::read(ours))));
    remove("data/hut.dif");
    CHECK(run({path(), {program_path("map2dif"), "-p", "data/hut_0.map"}}).status == 0);
    CHECK(stored() == ours);
}

TEST_CASE_FIXTURE(Hut, "inspect gives each count against its limit") {
    build();
    const Run result = build({"inspect", "data/hut.dif"});
    const std::vector<Event> levels = result.events("interior");
    REQUIRE(levels.size() == 2);
    CHECK(levels[0]["layout"] == "v0-tge");
    CHECK(levels[0]["min_pixels"] == "80");
    CHECK(Json::parse(levels[0]["counts"]).at("portals").at("count") == 1);
    CHECK(levels[1]["textures"] == "blue\n");
    CHECK(Json::parse(levels[1]["counts"]).at("surfaces") == Json{{"count", 6}, {"limit", 65536}});
    CHECK(result.events("file").at(0)["size"] == std::to_string(read("data/hut.dif").size()));
    CHECK(difbuild(*this, {"inspect", "data/hut.dif"}).says("6 of 65536"));

    // The block is the room without its walls: 8/9 as wide and 4/5 as high.
    const Run measured = build({"inspect", "--silhouettes", "data/hut.dif"});
    CHECK(std::stod(measured.events("interior").at(1)["silhouette"]) == doctest::Approx(0.75).epsilon(0.03));

    write("cut.dif", read("data/hut.dif").substr(0, 500));
    check_fails(difbuild(*this, {"inspect", "cut.dif"}), "cut.dif: error");
    check_fails(difbuild(*this, {"inspect", "data/hut_0.map"}), "data/hut_0.map: error");
}

TEST_CASE("init sets TrenchBroom up for the project, and its profile builds the saved map") {
    const Example village("village");
    village.build({"init", "--editor", "trenchbroom"});
    const Json game = Json::parse(village.read("trenchbroom/Torque/GameConfig.cfg"));
    CHECK(game.at("materials").at("root") == "data/interiors/village");
    const Bytes definitions =
        village.read("trenchbroom/Torque/" + game.at("entities").at("definitions").at(0).get<std::string>());
    for (const char* word : {"= worldspawn", "= light_omni", "= portal", "min_pixels(integer)"})
        CHECK(definitions.find(word) != Bytes::npos);

    const Json profile =
        Json::parse(village.read("trenchbroom/Torque/CompilationProfiles.cfg")).at("profiles").at(0);
    const Json& task = profile.at("tasks").at(0);
    CHECK(task.at("treatNonZeroResultCodeAsError") == true);
    CHECK(task.at("tool") == "${" + game.at("compilationTools").at(0).at("name").get<std::string>() + "}");
    // The editor fills in the variables, and splits the parameters as a shell does.
    CHECK(profile.at("workdir") == "${MAP_DIR_PATH}");
    const auto compile = [&] {
        const Run words = run({village.path(),
                               {"sh", "-c", "printf '%s\\n' " + task.at("parameters").get<std::string>()},
                               {"MAP_FULL_NAME=inn_1.map"}});
        Launch launch{village / "data/interiors/village/houses/inn", {program_path("difbuild")}};
        for (const std::string_view word : split(words.out, "\n")) launch.words.emplace_back(word);
        return run(launch);
    };
    CHECK(compile().status == 0);
    CHECK(village.has("data/interiors/village/houses/inn/inn.dif"));
    CHECK_FALSE(village.has("data/interiors/village/houses/cottage.dif"));
    village.write("data/interiors/village/houses/inn/inn_1.map", "{");
    check_fails(compile(), "inn_1.map:1");
}

TEST_CASE("init overwrites nothing") {
    const Example project;
    const Words everything{"init", "--editor", "trenchbroom", "--game-script", "mod"};
    CHECK(project.build(everything).events("output").size() == 5);
    const Words written = project.files();
    for (const std::string& file : written) project.write(file, "version: 1 # mine\n");
    project.remove("mod/difbuild.cs");
    CHECK(project.build(everything).outputs() == "mod/difbuild.cs");
    for (const std::string& file : written)
        CHECK((project.read(file) == "version: 1 # mine\n") == (file != "mod/difbuild.cs"));
}

}  // namespace
}  // namespace difbuild::test
