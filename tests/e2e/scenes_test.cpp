// Constructor scenes among a project's sources.
#include "support/scenes.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "formats/dif/dif.h"
#include "game.h"

namespace difbuild::test {
namespace {

std::string level(double size, const std::string& material = "wood", int min_pixels = 0) {
    SceneBrush brush = scene_box({0, 0, 0}, {size, size, size});
    brush.materials = {material};
    return scene_level(brush.text(), "", min_pixels);
}

struct Scenes : Folder {
    Scenes() {
        write("data/hill.csx", scene_text(level(2)));
        write("data/wood.png", png(16));
        write("data/stone.png", png(16));
    }
    std::vector<std::string> materials(const std::string& dif) const {
        std::vector<std::string> names;
        for (const dif::Interior& one : dif::read(read(dif)).levels) names.push_back(one.materials.back());
        return names;
    }
};

TEST_CASE("a scene is built where it is named, and its interior is no orphan afterwards") {
    const Scenes project;
    project.write("data/crate.map", crate_map("wood"));
    CHECK(difbuild_json(project).outputs() == "data/crate.dif");
    CHECK(difbuild_json(project, {"data/hill.csx"}).outputs() == "data/hill.dif");
    CHECK(difbuild_json(project, {"data/hill.csx"}).stages() == "");
    CHECK(difbuild(project, {"deps", "data/hill.csx"}).says("data/wood.png"));
    CHECK(!difbuild(project).says("has gone"));
    difbuild(project, {"clean", "--orphans"});
    CHECK(project.has("data/hill.dif"));
    project.remove("data/hill.csx");
    CHECK(difbuild(project).says("has gone"));
}

TEST_CASE("what a named scene needs beside its interior outlasts other builds") {
    const Scenes project;
    project.write("data/bare.csx", scene_text(level(2, "unknown")));
    difbuild(project, {"data/bare.csx", "--missing-textures", "placeholder"});
    CHECK(project.has("data/WHITE.png"));
    CHECK(difbuild(project, {"data/hill.csx"}).err == "");
    CHECK(project.has("data/WHITE.png"));
}

TEST_CASE("a named scene stands in for the map beside it") {
    const Scenes project;
    project.write("difbuild.yaml", "version: 1\ninteriors:\n  - {maps: data/*.map, output-dir: out}\n");
    project.write("data/hill.map", crate_map("stone"));
    CHECK(difbuild(project, {"data/hill.csx"}).status == 0);
    CHECK(project.materials("out/hill.dif") == Words{"wood"});
    CHECK(difbuild(project).status == 0);
    CHECK(project.materials("out/hill.dif") == Words{"stone"});
}

TEST_CASE("naming a scene that a project's own rule reads asks for that rule alone") {
    const Scenes project;
    project.write("rules/copy.yaml",
                  "version: 1\nmatch: '**/*.csx'\noutputs: {copy: '{dir}/{stem}.dif'}\nstages:\n"
                  "  - {name: copy, command: [cp, '{source}', '{copy}']}\n");
    const Run run = difbuild(project, {"-n", "data/hill.csx"});
    CAPTURE(run.err);
    CHECK(run.status == 0);
    CHECK(!run.says("twice"));
}

TEST_CASE("a scene's levels join those that are listed, and an edit costs only its own level") {
    const Scenes project;
    project.write(
        "difbuild.yaml",
        "version: 1\ninteriors:\n  - output: data/hill.dif\n    lods:\n"
        "      - {map: data/hill.csx, min-pixels: 500}\n      - {map: data/far.map, min-pixels: 10}\n");
    project.write("data/far.map", crate_map("wood", 64));
    project.write("data/hill.csx", scene_text(level(2) + level(2, "stone", 100)));
    CHECK(difbuild(project).err == "");
    CHECK(project.materials("data/hill.dif") == Words{"wood", "stone", "wood"});
    CHECK(dif::read(project.read("data/hill.dif")).levels[1].min_pixels == 100);

    project.write("data/hill.csx", scene_text(level(2) + level(2.25, "stone", 100)));
    const std::vector<Event> stages = difbuild_json(project).events("stage");
    CHECK(std::ranges::count_if(stages, [](const Event& one) { return one["stage"] == "bsp"; }) == 1);
    project.write("data/hill.csx", scene_text("<!-- One level is enough. -->\n" + level(2)));
    CHECK(difbuild_json(project).stages() == "link parse");
    check_equals_clean_build(project);
}

TEST_CASE("no output is written over a scene") {
    const Scenes project;
    const Bytes before = project.read("data/hill.csx");
    project.write("data/crate.map", crate_map("wood"));
    project.write("difbuild.yaml",
                  "version: 1\ninteriors:\n  - {maps: data/crate.map, output: data/hill.csx}\n");
    CHECK(difbuild(project).status == 2);
    CHECK(project.read("data/hill.csx") == before);
}

}  // namespace
}  // namespace difbuild::test
