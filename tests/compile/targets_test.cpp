// What each target gets.
#include "compile/link/fit.h"
#include "compiled.h"

namespace difbuild::test {
namespace {

using enum compile::Target;

Compiled for_target(const std::string& map, compile::Target target) {
    Overrides choices;
    choices.options["target"] =
        std::array{"tge", "tribes2", "mbg", "mbu", "t3d"}.at(static_cast<std::size_t>(target));
    return Compiled(map, choices);
}

std::string cube(double x, const std::string& texture = "wall") {
    return box_text({x, 0, 0}, {x + 64, 64, 64}, texture);
}

TEST_CASE("each target gets its own layout") {
    const std::string map =
        world(cube(0) + cube(128, "NULL")) + entity_text("vehicle_collision", {}, cube(0));
    for (const compile::Target target : {tge, tribes2, mbg, mbu, t3d}) {
        CAPTURE(title_of(target));
        const Compiled compiled = for_target(map, target);
        const bool early = target == tribes2 || target == mbg;
        CHECK(compiled.messages == "");
        CHECK(compiled.level().version == 0);
        CHECK(compiled.level().lighting.border == (early ? 0 : 2));
        CHECK(compiled.file.vehicle.byte_counts == early);
        CHECK(compiled.file.vehicle.collision.hulls.size() == 1);
        CHECK((compiled.file.resource == dif::Resource::tribes2) == (target == tribes2));
        CHECK(compiled.level().null_surfaces.size() == (target == mbu ? 0 : 6));
        CHECK(compiled.level().surfaces.size() == (target == mbu ? 12 : 6));
        CHECK(compiled.surface_at({160, 32, 64}) == nullptr);
    }
}

TEST_CASE("a tree too large for version 0 gets version 14 in Torque 3D, and is refused for OpenMBU") {
    dif::Interior large = for_target(world(cube(0)), tge).level();
    large.nodes.resize(40000);
    CHECK(compile::fit_to_target(large, mbu).at(0).key == "bsp-nodes");
    CHECK(large.version == 0);
    CHECK(compile::fit_to_target(large, t3d).empty());
    CHECK(large.version == 14);
}

TEST_CASE("drawn points are numbered first for the engines that keep 16 bits of the number") {
    const Compiled compiled = for_target(world(cube(0, "NULL") + cube(128)), t3d);
    const std::vector<dif::Usage> rows = dif::usage(compiled.level(), t3d);
    CHECK(std::ranges::find(rows, "drawn-points", &dif::Usage::key)->count == 8);
}

TEST_CASE("a mirror is an ordinary surface in the engines that draw none") {
    const std::string map = portalled_room() + entity_text("mirror_surface", {"origin", "0 0 0"});
    CHECK(for_target(map, tribes2).level().mirrors.size() == 1);
    for (const compile::Target target : {mbu, t3d}) {
        const Compiled compiled = for_target(map, target);
        CHECK(compiled.level().mirrors.empty());
        CHECK(compiled.material_at({0, 0, 0}) == "wall");
        CHECK(compiled.says("planarReflection"));
    }
}

TEST_CASE("Tribes 2 gets whole material names, with / only") {
    const Overrides choices{.options = {{"target", "tribes2"}, {"missing-textures", "placeholder"}}};
    const Compiled compiled(
        world(cube(0, "lush\\deep\\wall") + cube(128, "../set//tile") + cube(256, "lost/lost")), choices);
    CHECK(compiled.material_at({32, 32, 64}) == "lush/deep/wall");
    CHECK(compiled.material_at({160, 32, 64}) == "set/tile");
    CHECK(compiled.material_at({288, 32, 64}) == "WHITE");
}

TEST_CASE("Tribes 2's doors keep their own triggers and paths, and game entities are left out") {
    std::string map = world(cube(0));
    for (const double x : {128, 256}) {
        map += entity_text("door_elevator", {}, cube(x)) + entity_text("path_node", {"origin", "0 0 0"}) +
               entity_text("path_node", {"origin", "0 0 " + std::to_string(x)}) +
               entity_text("trigger", {"name", "call"}, cube(x, "TRIGGER"));
    }
    const Compiled compiled =
        for_target(map + entity_text("force_field", {}, cube(512, "FORCEFIELD")) +
                       entity_text("ai_special_node", {"name", "chute", "origin", "0 0 96"}) +
                       entity_text("Gem", {"game_class", "Item", "origin", "0 0 96"}),
                   tribes2);
    const dif::File& file = compiled.file;
    REQUIRE(file.path_followers.size() == 2);
    for (const std::uint32_t door : {0U, 1U}) {
        CHECK(file.path_followers[door].sub_object == door);
        CHECK(file.path_followers[door].triggers == std::vector{door});
        CHECK(file.path_followers[door].waypoints.at(1).position[2] == 4 * (door + 1));
        CHECK(file.sub_objects.at(door).lighting.border == 0);
    }
    CHECK(file.force_fields.size() == 1);
    CHECK(file.ai_nodes.at(0).name == "chute");
    CHECK(file.entities.empty());
    CHECK(compiled.says("2 doors, 2 triggers, 1 force field but never creates"));
    CHECK(compiled.says("1 is left out, such as Gem"));
}

}  // namespace
}  // namespace difbuild::test
