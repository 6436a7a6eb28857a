// The format's limits: split away where that can be done, else reported.
#include "formats/dif/limits.h"

#include "compiled.h"

namespace difbuild::test {
namespace {

// `side` by `side` columns on z = 0, 32 apart.
std::string columns(int side) {
    std::string text;
    for (int i = 0; i < side; ++i) {
        for (int k = 0; k < side; ++k)
            text += box_text({32.0 * i + 8, 32.0 * k + 8, 0}, {32.0 * i + 24, 32.0 * k + 24, 64});
    }
    return text;
}

TEST_CASE("a floor under many columns is split into hulls that fit, and all of it collides") {
    const Compiled compiled(world(box_text({0, 0, -16}, {640, 640, 0}) + columns(20)));
    REQUIRE(compiled.messages == "");
    const dif::Interior& level = compiled.level();
    CHECK(level.collision.hulls.size() > 401);
    std::vector<bool> collides(level.surfaces.size());
    for (const dif::Hull& hull : level.collision.hulls) CHECK(hull.surfaces.count <= dif::max_hull_surfaces);
    for (const dif::SurfaceRef surface : level.collision.surfaces) {
        if ((surface & dif::null_surface_bit) == 0) collides[surface] = true;
    }
    CHECK(std::count(collides.begin(), collides.end(), false) == 0);
}

TEST_CASE("a long face is split into lightmaps that fit, and keeps its lumel size") {
    const Compiled compiled(world(box_text({0, 0, -16}, {4096, 16, 0}), {"light_geometry_scale", "4"}) +
                            entity_text("light_omni", {"origin", "4002 2 55"}));
    REQUIRE(compiled.messages == "");
    for (const dif::Surface& surface : compiled.level().surfaces)
        CHECK(std::max(surface.rectangle.width, surface.rectangle.height) <= 251);
    CHECK(compiled.drawn_area() == doctest::Approx(4 * 4096 * 16 + 2 * 16 * 16));
    CHECK(compiled.open_edges().empty());
    CHECK(compiled.light_at({4002, 2, 0}) == 127);
    CHECK(compiled.light_at({4010, 2, 0}) < 127);
}

TEST_CASE("a limit that one file cannot get round is an error that says what to cut") {
    const Compiled compiled(row_of_rooms(dif::max_zones));
    CHECK(compiled.failed);
    CHECK(compiled.says("zones, over the limit of"));
    CHECK(compiled.says("remove portals"));
    CHECK(compiled.says("split: auto"));
}

}  // namespace
}  // namespace difbuild::test
