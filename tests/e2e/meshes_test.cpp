// Meshes as sources: the files that they depend on, and those that come out of them.
#include "support/meshes.h"

#include <doctest/doctest.h>

#include "e2e/game.h"
#include "formats/dif/queries.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

Words textures_of(const Folder& folder, const std::string& dif) {
    return dif::image_names(dif::read(folder.read(dif)));
}

std::string dependencies_of(const Folder& folder, const std::string& dif) {
    std::string text;
    for (const Event& event : difbuild_json(folder, {"deps", dif}).events("dependency"))
        text += event["kind"] + ' ' + event["path"] + '\n';
    return text;
}

TEST_CASE("an OBJ depends on its .mtl and its images") {
    const Folder project;
    project.write("difbuild.yaml", "version: 1\ninteriors:\n  - maps: data/*.obj\n");
    project.write("data/box.obj",
                  "mtllib C:\\work\\Box.mtl\nusemtl paint.001\n" + obj_box({0, 0, 0}, {1, 1, 1}));
    project.write("data/brick.png", png(16));
    const Run bare = difbuild(project);
    CHECK(bare.says("data/box.obj:1: warning: 'C:\\work\\Box.mtl' was not found"));
    CHECK(bare.says("12 triangles have no image"));
    CHECK(textures_of(project, "data/box.dif") == Words{"WHITE"});

    project.write("data/paint.png", png(16));
    CHECK(difbuild(project).status == 0);
    CHECK(textures_of(project, "data/box.dif") == Words{"paint"});

    project.write("data/box.mtl", "newmtl paint.001\nmap_Kd D:\\\\My Art\\\\brick.tga\n");
    const Run repainted = difbuild_json(project);
    CHECK(repainted.stages().find("bsp") == std::string::npos);
    CHECK(textures_of(project, "data/box.dif") == Words{"brick"});
    CHECK(dependencies_of(project, "data/box.dif") ==
          "lod data/box.obj\nmaterials data/box.mtl\ntexture data/brick.png\n");
    check_equals_clean_build(project);
}

TEST_CASE("a .gltf depends on its buffer, but reads none from outside the project") {
    const Folder outer;
    const auto gltf = [](const std::string& buffer) {
        return square_gltf(R"("images": [{"uri": "brick.png"}], "buffers": [{"byteLength": 92, "uri": ")" +
                           buffer + "\"}]");
    };
    outer.write("game/data/brick.png", png(16));
    outer.write("game/data/tile.gltf", gltf("../../tile.bin"));
    outer.write("tile.bin", square_buffer());
    CHECK(
        difbuild(outer, {"-C", "game", "data/tile.gltf"}).says("the buffer '../../tile.bin' was not found"));

    outer.write("game/data/tile.gltf", gltf("../tile.bin"));
    outer.write("game/tile.bin", square_buffer());
    CHECK(difbuild(outer, {"-C", "game", "data/tile.gltf"}).status == 0);
    outer.write("game/tile.bin", square_buffer().replace(0, 4, "\0\0\x80\xBF", 4));
    CHECK(difbuild(outer, {"-C", "game", "data/tile.gltf"}).status == 0);
    CHECK(dif::read(outer.read("game/data/tile.dif")).levels.at(0).bounds.min[0] == doctest::Approx(-1));
}

TEST_CASE("an image in a .glb is written beside the .dif, packed with it, and removed when it goes") {
    const Folder project;
    project.write("difbuild.yaml",
                  "version: 1\ninteriors:\n  - {maps: art/*.glb, output-dir: data}\n"
                  "bundles:\n  tile: {output: dist/tile, include: [data/tile.dif]}\n");
    Words written;
    for (const Bytes& image : {png(16, 200), image::write_jpeg(flat_image(32, 32), 90)}) {
        project.write("art/tile.glb", square_glb(image));
        const Run built = difbuild(project);
        REQUIRE_MESSAGE(built.status == 0, built.err);
        const std::string name =
            textures_of(project, "data/tile.dif").at(0) + (written.empty() ? ".png" : ".jpg");
        CHECK(name.starts_with("tile_image_red_tiles_"));
        CHECK(project.files("data") == Words{"tile.dif", name});
        CHECK(project.read("data/" + name) == image);
        CHECK(project.has("dist/tile/data/" + name));
        written.push_back(name);
    }
    CHECK(difbuild_json(project).events("stage").empty());
    CHECK(difbuild(project, {"check"}).status == 0);
    CHECK(difbuild(project, {"clean"}).status == 0);
    CHECK(!project.has("data/" + written.back()));

    CHECK(run({project.path(), {program_path("map2dif"), "art/tile.glb"}}).status == 0);
    CHECK(project.has("art/" + written.back()));
}

TEST_CASE("a mesh sits in a brush map as a prefab, moved, turned and scaled") {
    const Folder project;
    const auto place = [&](const std::string& prefab) {
        project.write("data/yard.map", crate_map("brick") + entity_text("misc_external_map",
                                                                        {"origin", "320 0 0", "_external_map",
                                                                         prefab, "_external_map_angle", "90",
                                                                         "_external_map_scale", "2"}));
        return difbuild(project);
    };
    project.write("data/brick.png", png(16));
    // With y upwards, this is 3 long in x and 1 in the other two, and lies at negative y.
    project.write("data/beam.obj", "usemtl brick\n" + obj_box({0, 0, 0}, {3, 1, 1}));
    const Run built = place("beam.obj");
    REQUIRE_MESSAGE(built.status == 0, built.err);
    const dif::Interior level = dif::read(project.read("data/yard.dif")).levels.at(0);
    CHECK(level.surfaces.size() == 12);
    CHECK(dif::is_solid(level, {0.5F, 0.5F, 0.5F}));
    CHECK(dif::is_solid(level, {11, 5.5F, 1.5F}));
    CHECK_FALSE(dif::is_solid(level, {11, 6.5F, 1.5F}));
    CHECK_FALSE(dif::is_solid(level, {13, -1, 1}));

    project.write("data/tile.glb", square_glb(png(16, 200)));
    CHECK(place("tile.glb").says("embedded-images"));
    CHECK(difbuild(project, {"--embedded-images"}).status == 0);
    CHECK(project.has("data/" + textures_of(project, "data/yard.dif").back() + ".png"));
}

TEST_CASE("the example's meshes build without a word") {
    const Folder project;
    project.copy_from(source_path("examples/meshes"));
    const Run built = difbuild_json(project);
    CHECK(built.status == 0);
    CHECK(built.events("diagnostic").empty());
    CHECK(textures_of(project, "data/park/pipe.dif") == Words{"planks", "stone"});
    CHECK(textures_of(project, "data/park/ring.dif").size() == 1);
}

}  // namespace
}  // namespace difbuild::test
