// Bundles for each game, and what stock games spare them.
#include <doctest/doctest.h>

#include "formats/materials/materials.h"
#include "scan/shipping.h"

namespace difbuild::scan {
namespace {

using enum dif::Target;

// "TEXTURE=IMAGE " for each material in the bundle's files of materials.
std::string mapped(const std::vector<BundledFile>& files) {
    std::string text;
    for (const BundledFile& file : files) {
        if (!materials::is_materials_file(file.path)) continue;
        for (const materials::Material& material : materials::read(file.path, file.bytes))
            text += material.map_to + "=" + material.base_texture + " ";
    }
    return text;
}

TEST_CASE_FIXTURE(Shipping, "Tribes 2's textures go below textures, and a .vl2 starts at the mod folder") {
    request.target = tribes2;
    paint("art/wall.png");
    paint("art/lava/wall.png", 16);
    interior("mod/interiors/hut.dif", {{"lush/wall", "art/wall.png"}, {"lava/wall", "art/lava/wall.png"}});
    interior("src/barn.dif", {{"lush/wall", "art/wall.png"}});
    for (const char* path : {"mod/missions/a.mis", "src/b.mis", "mod/textures/gui/a.txt", "base/readme"})
        write(path, "");
    CHECK(gather({"."}) == Paths{"base/interiors/barn.dif", "base/textures/lush/wall.png",
                                 "mod/interiors/hut.dif", "mod/textures/lava/wall.png",
                                 "mod/textures/lush/wall.png"});
    CHECK(problems == "");
    request.output = "dist/pack.VL2";
    CHECK(gather({".", "**/*.mis", "**/*.txt", "base/readme"}) ==
          Paths{"interiors/barn.dif", "interiors/hut.dif", "missions/a.mis", "missions/b.mis", "readme",
                "textures/gui/a.txt", "textures/lava/wall.png", "textures/lush/wall.png"});
    CHECK(problems == "");

    interior("other/barn.dif", {}, 2);
    gather({"."});
    CHECK(said("other/barn.dif: error: Tribes 2 cannot load this interior"));
    CHECK(said("would both be interiors/barn.dif"));
}

TEST_CASE_FIXTURE(Shipping, "each interior's own game decides which of two images would be drawn") {
    paint("d/wall.png");
    write("d/wall.jpg", "another");
    interior("d/hut.dif", {{"wall", "d/wall.png"}});
    gather({"d", "d/wall.jpg"});
    CHECK(failed);
    request.targets["d/hut.dif"] = t3d;
    gather({"d", "d/wall.jpg"});
    CHECK(problems == "");
}

TEST_CASE_FIXTURE(Shipping, "an image that the game cannot draw is packed with a warning") {
    paint("d/wall.png", 24);
    interior("d/hut.dif", {{"wall", "d/wall.png"}});
    CHECK(gather({"d"}) == Paths{"d/hut.dif", "d/wall.png"});
    CHECK(said("d/wall.png: warning: wall.png is 24x24"));
    CHECK_FALSE(failed);
}

TEST_CASE_FIXTURE(Shipping, "OpenMBU gets a materials file that it loads, without its own materials") {
    request.target = mbu;
    request.output = "dist/pack.zip";
    for (const char* path : {"m/i/wall.png", "art/beam.png"}) paint(path);
    interior("m/i/hut.dif", {{"set/wall", "m/i/wall.png"}, {"beam", "art/beam.png"}});
    CHECK(gather({"m"}) == Paths{"m/i/hut.dif", "m/i/pack/materials.cs", "m/i/wall.png"});
    CHECK(mapped(files) == "wall=m/i/wall ");

    write("m/i/level.mis", "");
    CHECK(gather({"m", "m/i/level.mis"}) ==
          Paths{"m/i/hut.dif", "m/i/level.mat.json", "m/i/level.mis", "m/i/wall.png"});
    CHECK(mapped(files) == "wall=./wall ");
    CHECK(problems == "");

    paint("m/k/wall.png", 16);
    interior("m/k/barn.dif", {{"wall", "m/k/wall.png"}});
    gather({"m"});
    CHECK(said("would confuse two images named 'wall'"));
}

TEST_CASE_FIXTURE(Shipping, "the user's own materials are packed with their images, and never written over") {
    request.target = mbu;
    request.output = "dist/pack.zip";
    for (const char* path : {"m/ice.png", "m/bump.png", "m/wall.png"}) paint(path);
    interior("m/hut.dif", {{"ice", "m/ice.png"}, {"wall", "m/wall.png"}});
    write("m/level.mis", "");
    write("m/level.mat.json", R"({"materials": {"Ice": {"baseTex": ["./ice"], "bumpTex": ["m/bump"]}}})");
    CHECK(gather({"m", "m/level.mis"}) == Paths{"m/bump.png", "m/hut.dif", "m/ice.png", "m/level.mat.json",
                                                "m/level.mis", "m/pack/materials.cs", "m/wall.png"});
    CHECK(mapped(files) == "ice=./ice wall=m/wall ");
    CHECK(problems == "");
}

TEST_CASE_FIXTURE(Shipping, "what a stock game has is not packed, unless ours differs") {
    request.stock.roots = {"../Gold"};
    for (const char* path :
         {"../Gold/m/i/grid.png", "../Gold/m/i/edge.png", "../Gold/m/i/trim.png", "kit/edge.png"})
        paint(path);
    paint("kit/trim.png", 16);
    interior("m/i/x/hut.dif",
             {{"grid", "../Gold/m/i/grid.png"}, {"edge", "kit/edge.png"}, {"trim", "kit/trim.png"}});
    CHECK(gather({"m"}) == Paths{"m/i/x/hut.dif", "m/i/x/trim.png"});
    CHECK(problems == "");

    request.target = mbu;
    write("../Gold/m/stock.mat.json", R"({"materials": {"Grid": {"mapTo": "grid"}}})");
    CHECK(gather({"m"}) == Paths{"m/i/x/hut.dif", "m/i/x/out/materials.cs", "m/i/x/trim.png"});
    CHECK(mapped(files) == "edge=m/i/edge trim=m/i/x/trim ");
}

TEST_CASE_FIXTURE(Shipping,
                  "a stock image that is out of reach, in the way, or about to be replaced is reported") {
    request.stock.roots = {"../Gold"};
    for (const char* path : {"../Gold/m/i/grid.png", "../Gold/m/i/edge.jpg"}) paint(path);
    for (const char* path : {"kit/grid.png", "kit/edge.png"}) paint(path, 16);
    interior("m/far.dif", {{"grid", "../Gold/m/i/grid.png"}});
    interior("m/i/hut.dif", {{"grid", "kit/grid.png"}, {"edge", "kit/edge.png"}});
    gather({"m"});
    CHECK(said("m/far.dif: error: the game does not look for texture 'grid' in ../Gold/m/i"));
    CHECK(said("would be drawn with ../Gold/m/i/edge.jpg"));
    CHECK(said("warning: unpacking this would replace the game's own ../Gold/m/i/grid.png"));
}

}  // namespace
}  // namespace difbuild::scan
