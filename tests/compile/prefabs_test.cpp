// misc_external_map.
#include <fmt/core.h>

#include "compiled_files.h"
#include "support/scenes.h"

namespace difbuild::test {
namespace {

std::string placed(const std::string& file, std::vector<std::string> keys = {}) {
    keys.insert(keys.end(), {"_external_map", file});
    return entity_text("misc_external_map", keys);
}

std::string plank() {
    return world(box_text({0, 0, 0}, {64, 32, 16}, "wood"));
}

Compiled with_prefab(const std::string& prefab, const std::vector<std::string>& keys,
                     const std::string& more = "") {
    return compiled_files({{"a.map", world("") + placed("p.map", keys) + more}, {"p.map", prefab}});
}

std::string value_of(const dif::GameEntity& entity, const std::string& key) {
    const auto found = std::ranges::find(entity.properties, key, &dif::Property::key);
    return found != entity.properties.end() ? found->value : "";
}

TEST_CASE("a prefab is scaled, turned and moved, in that order, with its textures locked") {
    const Vec3 spot{50, 9, 16};
    const std::array<double, 2> before = uv_at(Compiled(plank()), spot);
    const auto check = [&](std::vector<std::string> keys, const Vec3& moved) {
        CAPTURE(keys.back());
        keys.insert(keys.end(), {"origin", "100 200 300"});
        const Compiled compiled = with_prefab(plank(), keys);
        CHECK(compiled.messages == "");
        CHECK(compiled.file.entities.empty());
        CHECK(same_texel(uv_at(compiled, moved + Vec3{100, 200, 300}), before));
    };
    check({"_external_map_classname", "func_detail"}, spot);
    check({"_external_map_angle", "90"}, {-9, 50, 16});
    check({"_external_map_angle", "30"}, {25 * std::sqrt(3) - 4.5, 25 + 4.5 * std::sqrt(3), 16});
    check({"_external_map_angles", "90 0 0"}, {16, 9, -50});
    check({"_external_map_angles", "0 90 90"}, {16, 50, 9});
    check({"_external_map_scale", "2"}, spot * 2);
    check({"_external_map_angle", "90", "_external_map_scale", "-1 2 3"}, {-18, -50, 48});
}

TEST_CASE("a prefab's brushes are one world with the map's") {
    const Compiled compiled =
        compiled_files({{"a.map", plank() + placed("p.map", {"origin", "64 0 0"})}, {"p.map", plank()}});
    CHECK(compiled.drawn_area() == doctest::Approx(2 * (128 * 32 + 128 * 16 + 32 * 16)));
}

TEST_CASE("a scene is a prefab in world units") {
    const Compiled compiled = compiled_files(
        {{"a.map", world("", {"geometry_scale", "16"}) + placed("s.csx", {"origin", "16 0 0"})},
         {"s.csx", scene_text(scene_level(scene_box({0, 0, 0}, {1, 2, 3}).text()))}});
    CHECK(compiled.messages == "");
    CHECK(compiled.level().bounds.min == dif::Vec{1, 0, 0});
    CHECK(compiled.level().bounds.max == dif::Vec{2, 2, 3});
}

TEST_CASE("a prefab can be a door, with the entity's keys and the waypoints after it") {
    const Compiled compiled = with_prefab(
        plank(), {"_external_map_classname", "door_elevator", "name", "lift", "origin", "0 0 64"},
        entity_text("path_node", {"origin", "0 0 0"}) + entity_text("path_node", {"origin", "0 0 64"}));
    CHECK(compiled.messages == "");
    const dif::PathFollower& door = compiled.file.path_followers.at(0);
    CHECK(door.name == "lift");
    CHECK(door.properties.empty());
    CHECK(door.waypoints.size() == 2);
    CHECK(compiled.file.sub_objects.at(0).bounds.min == dif::Vec{0, 0, 2});
}

TEST_CASE("a prefab's lights and game entities move and turn with it") {
    const std::string prefab =
        plank() + entity_text("light_omni", {"origin", "16 16 48", "falloff1", "40", "falloff2", "41"}) +
        entity_text("Pad", {"game_class", "StaticShape", "origin", "32 0 32"}) +
        entity_text("Fan", {"game_class", "StaticShape", "origin", "0 0 32", "rotation", "0 0 -1 90"}) +
        entity_text("Sign", {"game_class", "StaticShape", "origin", "0 0 32", "angle", "45"});
    const Compiled compiled =
        with_prefab(prefab, {"origin", "320 0 0", "_external_map_angle", "90", "_external_map_scale", "2"});
    CHECK(compiled.light_at({320 - 16, 16, 32}) == 255);
    CHECK(compiled.light_at({320 - 16, 112, 32}) == 0);
    REQUIRE(compiled.file.entities.size() == 3);
    CHECK(compiled.file.entities[0].position == dif::Vec{10, 2, 2});
    CHECK(value_of(compiled.file.entities[0], "rotation") == "0 0 -1 90");
    CHECK(value_of(compiled.file.entities[1], "rotation") == "0 0 1 180");
    CHECK(value_of(compiled.file.entities[2], "angle") == "135");
}

TEST_CASE("each copy of a prefab follows its own path") {
    const std::string lift =
        world("") + entity_text("door_elevator", {"path_name", "a"}, box_text({0, 0, 0}, {32, 32, 8})) +
        entity_text("path_node", {"name", "a", "next_node", "b", "origin", "0 0 0"}) +
        entity_text("path_node", {"name", "b", "origin", "0 0 64"});
    const Compiled compiled = with_prefab(lift, {}, placed("p.map", {"origin", "320 0 0"}));
    CHECK(compiled.messages == "");
    REQUIRE(compiled.file.path_followers.size() == 2);
    CHECK(compiled.file.path_followers[0].waypoints.at(1).position == dif::Vec{0, 0, 2});
    CHECK(compiled.file.path_followers[1].waypoints.at(1).position == dif::Vec{10, 0, 2});
}

TEST_CASE("layers that are omitted from export place nothing, and are not placed") {
    const std::vector<std::string> layer{"_tb_type", "_tb_layer", "_tb_id", "1", "_tb_layer_omit_from_export",
                                         "1"};
    const Compiled compiled =
        with_prefab(plank() + entity_text("func_group", layer, box_text({0, 0, 64}, {32, 32, 96})), {},
                    entity_text("func_group", layer) + placed("gone.map", {"_tb_layer", "1"}));
    CHECK(compiled.messages == "");
    CHECK(!compiled.is_solid({16, 16, 80}));
    CHECK(compiled.is_solid({16, 16, 8}));
}

TEST_CASE("prefabs nest, each found from the file that names it") {
    const Compiled compiled =
        compiled_files({{"maps/a.map", world("") + placed("kit\\outer.map", {"_external_map_angle", "90"})},
                        {"kit/outer.map", world("") + placed("inner.map", {"origin", "100 0 0"})},
                        {"kit/inner.map", plank()}});
    CHECK(compiled.messages == "");
    CHECK(compiled.is_solid({-16, 160, 8}));
}

TEST_CASE("a mistake in a prefab is reported at its own file and line") {
    const std::string prefab =
        "// A lamp.\n" + plank() + entity_text("light_omni", {"origin", "0 0 64", "color", "red"});
    CHECK(with_prefab(prefab, {}).says("p.map:" + line_of(prefab, "\"red\"") + ": error: color is \"red\""));
    CHECK(with_prefab(plank() + "oops\n", {}).says("p.map:" + line_of(plank() + "oops", "oops") + ": error"));
    // This one is found by a later stage.
    const std::string portal = plank() + entity_text("portal", {}, box_text({0, 0, 64}, {32, 4, 96}));
    const std::string alone = Compiled(portal).messages;
    CHECK(with_prefab(portal, {}).says("p" + alone.substr(1, alone.find("warning") + 20)));
    CHECK(with_prefab(plank(), {}, placed("p.map")).says("the one at line 3 of p.map"));
}

TEST_CASE("a prefab that cannot be placed is an error that says why") {
    const std::string missing = world("") + placed("gone.map");
    CHECK(Compiled(missing).says("a.map:" + line_of(missing, "gone.map") +
                                 ": error: there is no prefab gone.map"));
    CHECK(Compiled(world("") + placed("../other/p.map")).says("lies outside the project"));
    CHECK(
        Compiled(plank() + entity_text("misc_external_map", {})).says("warning: this prefab names no file"));
    CHECK(with_prefab("", {}).says("p.map:1: error: this prefab is empty"));
    CHECK(with_prefab(plank(), {"_external_map_scale", "1 0 1"}).says("error: _external_map_scale is"));
    CHECK(with_prefab(plank(), {"origin", "8388600 0 0"}).says("ends up outside the world"));
    CHECK(compiled_files(
              {{"a.map", plank() + placed("b.map")}, {"b.map", placed("c.map")}, {"c.map", placed("b.map")}})
              .says("without end: b.map -> c.map -> b.map"));
}

TEST_CASE("nesting and copying have limits") {
    const auto chain = [](int depth, int copies) {
        SourceFiles files;
        for (int i = 0; i < depth; ++i) {
            files.emplace_back(fmt::format("{}.map", i), world(""));
            for (int k = 0; k < copies; ++k) files.back().second += placed(fmt::format("{}.map", i + 1));
        }
        files.emplace_back(fmt::format("{}.map", depth), plank());
        return compiled_files(files);
    };
    CHECK(!chain(16, 1).failed);
    CHECK(chain(17, 1).says("nested past the limit of 16: 0.map -> 1.map"));
    CHECK(chain(16, 8).says("over the limit of 2000000 faces and properties"));
}

}  // namespace
}  // namespace difbuild::test
