#include "formats/mesh/mtl.h"

#include <doctest/doctest.h>

namespace difbuild::mesh {
namespace {

TEST_CASE("a diffuse map's scale and offset are read, and its other options are passed over") {
    const auto maps = read_mtl(
        "newmtl old brick\r\n\tMap_Kd -clamp on -s 2 0.5 1 -mm 0 1 -o 0.25 -t 1 1 My Art/2 bricks.png\r\n"
        "newmtl plain\r\nKd 1 0 0\r\nnewmtl quoted\r\nmap_Kd \"a b.jpg\"\r\nnewmtl plain\r\nmap_Kd late.png");
    const DiffuseMap& brick = maps.at("old brick");
    CHECK(brick.image == "My Art/2 bricks.png");
    CHECK(std::array{brick.scale.u, brick.scale.v, brick.offset.u, brick.offset.v} ==
          std::array{2.0, 0.5, 0.25, 0.0});
    CHECK(maps.at("plain").image.empty());
    CHECK(maps.at("quoted").image == "a b.jpg");
}

}  // namespace
}  // namespace difbuild::mesh
