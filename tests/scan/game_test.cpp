// Each game's own search, and the images that it can draw.
#include <doctest/doctest.h>

#include "formats/zip/zip.h"
#include "scan/fixture.h"
#include "scan/game_check.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::scan {
namespace {

using enum dif::Target;

Bytes sample(const std::string& name) {
    return read_file(test::source_path("tests/formats/images/" + name));
}

Bytes jpeg(std::uint32_t side) {
    return image::write_jpeg(test::flat_image(side, side), 50);
}

Bytes dds(std::uint32_t width, std::uint32_t height) {
    Bytes bytes = "DDS ";
    append(bytes, std::array{124U, 0U, height, width});
    return bytes;
}

struct Playing : Tree {
    std::string found(dif::Target target, const std::string& folder, const std::string& material) const {
        DiskView now(*root_disk);
        return GameSearch(now, target, stock).find(folder, material).path.value_or("");
    }

    // For a texture that the compiler measured in `ours`.
    std::string problems(dif::Target target, const std::string& ours, const std::string& name = "wall",
                         const std::string& dif_path = "base/interiors/hut.dif") const {
        DiskView now(*root_disk);
        GameSearch game(now, target, stock);
        Diagnostics diagnostics;
        check_in_game(game, dif_path, std::array{Texture{{name, ours}, false, read_image_size(now, ours)}},
                      diagnostics);
        CHECK_FALSE(diagnostics.failed());
        std::string text;
        for (const Diagnostic& diagnostic : diagnostics.list()) text += to_string(diagnostic) + "\n";
        return text;
    }

    Stock stock;
};

void check_has(const std::string& text, const std::string& part) {
    CHECK_MESSAGE(text.find(part) != std::string::npos, text);
}

TEST_CASE_FIXTURE(Playing, "TGE prefers JPEG and Torque 3D PNG, after a DDS beside the .dif") {
    paint("base/wall.png");
    write("base/wall.jpg", jpeg(16));
    write("base/wall.dds", dds(4, 4));
    check_has(problems(tge, "base/wall.png"), "the game will draw base/wall.jpg, which is 16x16");
    CHECK(problems(t3d, "base/wall.png") == "");
    write("base/interiors/wall.dds", dds(32, 4));
    check_has(problems(t3d, "base/wall.png"), "the game will draw base/interiors/wall.dds, which is 32x4");
    write("base/wall.jpg", jpeg(8));
    CHECK(problems(mbg, "base/wall.png") == "");
    write("base/interiors/WALL.gif", Bytes("GIF89a\x10\0\x20\0", 10));
    check_has(problems(mbg, "base/wall.png"), "WALL.gif, which is 16x32");
}

TEST_CASE_FIXTURE(Playing, "only Tribes 2 heeds a name's folders, and it looks only below textures") {
    for (const char* path :
         {"base/textures/lush/wall.png", "base/textures/tile.png", "base/interiors/tile.png"})
        paint(path);
    CHECK(problems(tribes2, "base/textures/lush/wall.png", "lush/WALL") == "");
    check_has(problems(tge, "base/textures/lush/wall.png", "lush/wall"), "the game will not find");
    check_has(problems(tribes2, "base/textures/tile.png", "lush/tile"),
              "only for base/textures/lush/tile.png");
    check_has(problems(tribes2, "base/textures/tile.png", "tile", "src/hut.dif"),
              "note: Tribes 2 loads interiors only");

    CHECK(found(tribes2, "mod/interiors/deep", "lush/wall") == "base/textures/lush/wall.png");
    paint("mod/textures/lush/wall.png");
    CHECK(found(tribes2, "mod/interiors/deep", "lush/wall") == "mod/textures/lush/wall.png");
    paint("../textures/secret.png");
    CHECK(found(tribes2, "base/interiors", "../../../textures/secret") == "");
}

TEST_CASE_FIXTURE(Playing, "Tribes 2 takes a loose file before an archive, and the last archive first") {
    write("base/a.vl2", zip::write({{"textures/lush/wall.png", test::png(8)}}));
    write("base/Z.VL2", zip::write({{"textures/Lush/Wall.png", test::png(16)}}));
    paint("art/wall.png");
    check_has(problems(tribes2, "art/wall.png", "lush/wall"),
              "base/Z.VL2/textures/Lush/Wall.png, which is 16x16");
    write("base/zz.vl2", "no zip");
    check_has(problems(tribes2, "art/wall.png", "lush/wall"), "base/zz.vl2: warning: this is no zip");
    paint("base/textures/lush/wall.png");
    CHECK(found(tge, "base/interiors", "lush/wall") == "");
}

TEST_CASE_FIXTURE(Playing, "a stock game is searched as if it were the root, folder by folder") {
    stock.roots = {"../Gold", "../Tribes2"};
    paint("../Gold/base/Interiors/wall.png", 16);
    paint("base/wall.png");
    check_has(problems(mbg, "base/wall.png"), "the game will draw ../Gold/base/Interiors/wall.png");
    write("../Tribes2/base/lush.vl2", zip::write({{"textures/lush/tile.png", test::png(8)}}));
    CHECK(found(tribes2, "mod/interiors", "lush/tile") == "../Tribes2/base/lush.vl2/textures/lush/tile.png");
    CHECK(stock.path_in_game("../Gold/a/b.png") == "a/b.png");
    CHECK_FALSE(stock.holds("../Golden/b.png"));
    CHECK_FALSE(Stock{{".."}}.holds("../../b.png"));
}

TEST_CASE_FIXTURE(Playing, "OpenMBU needs a material, and draws that material's image") {
    paint("base/wall.png");
    check_has(problems(mbu, "base/wall.png"), "no materials.cs or .mat.json maps wall");
    CHECK(problems(mbu, "base/wall.png", "Tile_Beginner_Blue_shadow") == "");
    check_has(problems(mbu, "base/wall.png", "tile_beginner_mine"), "maps tile_beginner_mine");
    write("base/level.mat.json", R"({"materials": {"A": {"mapTo": "WALL", "baseTex": ["./wall"]}}})");
    CHECK(problems(mbu, "base/wall.png") == "");
    write("base/art/materials.cs", R"(new Material(B) { mapTo = "tile"; baseTex[0] = "~/art/large"; };)");
    check_has(problems(mbu, "base/wall.png", "tile"),
              "will not find ~/art/large, which base/art/materials.cs names");
    paint("base/art/large.png", 16);
    check_has(problems(t3d, "base/wall.png", "tile"), "will draw base/art/large.png");
}

TEST_CASE_FIXTURE(Playing, "sizes that a game cannot draw") {
    const auto of_size = [&](dif::Target target, std::uint32_t width, std::uint32_t height) {
        const std::string path = target == tribes2 ? "base/textures/wall.png" : "base/wall.png";
        write(path, image::write_png(test::flat_image(width, height)));
        return problems(target, path);
    };
    CHECK(of_size(tribes2, 512, 1) == "");
    check_has(of_size(tribes2, 1, 1024), "Tribes 2 cannot draw; scale it down to at most 512");
    check_has(of_size(tribes2, 1, 2048), "ends on loading");
    CHECK(of_size(tge, 1, 2048) == "");
    check_has(of_size(mbg, 4096, 1), "at most 2048");
    check_has(of_size(t3d, 4096, 1), "is not known to draw");
    check_has(of_size(tge, 24, 16), "power of two; scale it to 32x16");
    check_has(of_size(tribes2, 16, 24), "power of two");
    CHECK(of_size(t3d, 24, 16) == "");
}

TEST_CASE_FIXTURE(Playing, "kinds of image that no game can draw") {
    const auto of_kind = [&](const std::string& path, const Bytes& bytes) {
        write(path, bytes);
        std::string text = problems(t3d, path);
        outer.remove("game/" + path);
        return text;
    };
    check_has(of_kind("base/wall.png", sample("grey.png")), "grey-scale PNG");
    check_has(of_kind("base/wall.jpg", sample("grey.jpg")), "grey-scale JPEG");
    check_has(of_kind("base/wall.jpg", sample("cmyk.jpg")), "CMYK");
    check_has(of_kind("base/wall.png", jpeg(8)), "is a JPEG rather than the PNG");
    check_has(of_kind("base/wall.jpg", test::png(8)), "ends on loading it");
    for (const char* name : {"grey-alpha.png", "palette.png", "16-bit.png"})
        CHECK(of_kind("base/wall.png", sample(name)) == "");
    CHECK(of_kind("base/wall.jpg", sample("progressive.jpg")) == "");

    // The game passes over a JPEG that it cannot load, and comes to the right file.
    write("base/wall.jpg", sample("cmyk.jpg"));
    paint("base/wall.png");
    CHECK(problems(tge, "base/wall.png") == "");
}

}  // namespace
}  // namespace difbuild::scan
