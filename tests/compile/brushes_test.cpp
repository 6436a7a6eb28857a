// Which brushes end up where, and what is said of bad ones.
#include "compiled.h"
#include "formats/dif/queries.h"

namespace difbuild::test {
namespace {

std::string cube_at(double x, const std::string& texture = "wall") {
    return box_text({x, 0, 0}, {x + 64, 64, 64}, texture);
}

std::string layer(const std::string& id, const std::string& omitted, const std::string& brushes) {
    return entity_text("func_group",
                       {"_tb_type", "_tb_layer", "_tb_id", id, "_tb_layer_omit_from_export", omitted},
                       brushes);
}

TEST_CASE("groups, linked groups and layers belong to the world, which may be empty") {
    const Compiled compiled(
        world("") + layer("1", "0", cube_at(0)) +
        entity_text("func_group", {"_tb_type", "_tb_group", "_tb_id", "2", "_tb_layer", "1"}, cube_at(128)) +
        entity_text("func_group", {"_tb_type", "_tb_group", "_tb_id", "3", "_tb_linked_group_id", "{a}"},
                    cube_at(256)));
    CHECK(compiled.messages == "");
    for (const double x : {32, 160, 288}) CHECK(compiled.is_solid({x, 32, 32}));
    CHECK(compiled.file.entities.empty());
}

TEST_CASE("a layer omitted from export takes its groups and entities with it") {
    const Compiled compiled(
        world(cube_at(0)) + layer("1", "1", cube_at(128)) +
        entity_text("func_group", {"_tb_type", "_tb_group", "_tb_id", "2", "_tb_layer", "1"}, cube_at(256)) +
        entity_text("GemItem", {"origin", "0 0 99", "_tb_group", "2"}));
    CHECK(compiled.is_solid({32, 32, 32}));
    CHECK(!compiled.is_solid({160, 32, 32}));
    CHECK(!compiled.is_solid({288, 32, 32}));
    CHECK(compiled.file.entities.empty());
}

TEST_CASE("detail is solid and drawn, but cuts no structural face") {
    const std::string floor = box_text({-128, -128, -16}, {128, 128, 0});
    CHECK(Compiled(world(floor + cube_at(0))).surface_at({32, 32, 0}) == nullptr);
    for (const char* name : {"detail", "func_detail", "func_detail_wall", "func_wall"}) {
        const Compiled compiled(world(floor) + entity_text(name, {}, cube_at(0)));
        CHECK(compiled.is_solid({32, 32, 32}));
        CHECK(compiled.surface_at({32, 32, 0}) != nullptr);
        REQUIRE(compiled.surface_at({32, 32, 64}) != nullptr);
        CHECK((compiled.surface_at({32, 32, 64})->flags & dif::surface_detail) != 0);
        CHECK(compiled.says("compiled as detail") == (name == std::string("func_wall")));
    }
}

TEST_CASE("where faces overlap, the later brush is seen") {
    CHECK(Compiled(world(cube_at(0, "a") + cube_at(32, "b"))).material_at({48, 32, 64}) == "b");
    CHECK(Compiled(world(cube_at(32, "b") + cube_at(0, "a"))).material_at({48, 32, 64}) == "a");
}

TEST_CASE("NULL faces are solid and not drawn, and further worldspawns add their brushes") {
    const Compiled compiled(world(cube_at(0, "null")) + world(cube_at(128)));
    CHECK(compiled.is_solid({32, 32, 32}));
    CHECK(compiled.surface_at({32, 32, 64}) == nullptr);
    CHECK(compiled.level().null_surfaces.size() == 6);
    CHECK(compiled.material_at({160, 32, 64}) == "wall");
}

TEST_CASE("collision brushes replace the hulls, and vehicles get their own") {
    const Compiled compiled(world(cube_at(0) + cube_at(128)) + entity_text("collision", {}, cube_at(256)) +
                            entity_text("vehicle_collision", {}, cube_at(512)));
    REQUIRE(compiled.level().collision.hulls.size() == 1);
    CHECK(compiled.level().collision.hulls[0].min[0] == 8);
    REQUIRE(compiled.file.vehicle.collision.hulls.size() == 1);
    CHECK(compiled.file.vehicle.collision.hulls[0].min[0] == 16);
    CHECK(compiled.surface_at({288, 32, 64}) == nullptr);
}

TEST_CASE("texture coordinates count repeats of the image") {
    const Compiled compiled(world(cube_at(0), {"geometry_scale", "32"}));
    const dif::Texgen& texgen = compiled.level().texgens[compiled.surface_at({32, 32, 64})->texgen];
    CHECK(dif::distance(texgen.u, {1, 0, 2}) == 0.5);
    CHECK(dif::distance(texgen.v, {0, 2, 2}) == -1);
}

TEST_CASE("extruding covers where a player's soles cannot be") {
    Overrides choices;
    choices.options["extrude"] = "true";
    const Compiled compiled(world(cube_at(0)), choices);
    CHECK(compiled.is_solid({-15, 32, -63}));
    CHECK(!compiled.is_solid({-17, 32, 32}));
    CHECK(!compiled.is_solid({32, 32, 65}));
}

TEST_CASE("a missing texture stops the map only on a drawn face, and only without placeholders") {
    const std::string seen = world(cube_at(0, "lost"));
    CHECK(Compiled(seen).failed);
    CHECK(Compiled(seen).says("a.map:4: error: texture 'lost' was not found"));

    Overrides choices;
    choices.options["missing-textures"] = "placeholder";
    CHECK(Compiled(seen, choices).material_at({32, 32, 64}) == "WHITE");

    const Compiled buried(world(cube_at(0) + box_text({8, 8, 8}, {16, 16, 16}, "lost")));
    CHECK(buried.says("no drawn face has it"));
    const auto& materials = buried.level().materials;
    CHECK(std::find(materials.begin(), materials.end(), "lost") == materials.end());
}

TEST_CASE("all of a map's problems come in one run, each with its line") {
    std::string open = cube_at(0);
    open.erase(2, open.find('\n', 2) - 1);
    const Compiled compiled(
        world(open + box_text({0, 0, 0}, {64, 64, -64}), {"detail_numer", "1", "geometry_scale", "33"}) +
        entity_text("trigger_once", {}, cube_at(128)));
    CHECK(compiled.failed);
    CHECK(compiled.says("a.map:3: warning: unknown key detail_numer; did you mean detail_number?"));
    CHECK(compiled.says("a.map:4: error: geometry_scale is \"33\"; write a power of two"));
    CHECK(compiled.says("a.map:5: error: this brush is open on one side"));
    CHECK(compiled.says("a.map:12: warning: this brush is flat or inside out"));
    CHECK(compiled.says("a.map:21: warning: the brushes of another game's trigger are left out"));
}

TEST_CASE("repeats of a problem are counted") {
    std::string brushes = cube_at(0);
    for (int i = 0; i < 500; ++i) brushes += box_text({0, 0, 0}, {64, 64, -64});
    const Compiled compiled(world(brushes));
    CHECK(!compiled.failed);
    CHECK(compiled.says("flat or inside out"));
    CHECK(compiled.says("more"));
    CHECK(std::count(compiled.messages.begin(), compiled.messages.end(), '\n') < 30);
}

TEST_CASE("levels are ordered by detail_number, and only the first collides") {
    const Compiled compiled({world(cube_at(0, "far"), {"detail_number", "5", "min_pixels", "10"}),
                             world(cube_at(0, "near"), {"detail_number", "2", "min_pixels", "90"})},
                            {});
    REQUIRE(compiled.file.levels.size() == 2);
    CHECK(compiled.material_at({32, 32, 64}) == "near");
    CHECK(compiled.file.levels[0].min_pixels == 90);
    CHECK(compiled.file.levels[0].collision.hulls.size() == 1);
    CHECK(compiled.file.levels[1].collision.hulls.empty());
}

}  // namespace
}  // namespace difbuild::test
