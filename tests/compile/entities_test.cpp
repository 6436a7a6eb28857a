// What a .dif stores for the game's scripts.
#include "compiled.h"

namespace difbuild::test {
namespace {

std::string ground() {
    return world(box_text({-256, -256, -16}, {256, 256, 0}));
}

std::string door(const std::vector<std::string>& keys) {
    return entity_text("door_elevator", keys, box_text({0, 0, 0}, {64, 8, 96}));
}

std::string trigger(const std::string& name) {
    return entity_text("trigger", {"name", name}, box_text({0, 0, 0}, {64, 64, 64}, "TRIGGER"));
}

std::string node(const std::string& name, const std::string& next, const std::string& origin) {
    return entity_text("path_node", {"name", name, "next_node", next, "origin", origin, "next_time", "400"});
}

TEST_CASE("a door is a moving part, and takes the path and triggers that follow it") {
    const Compiled compiled(ground() + door({"name", "a"}) + node("", "", "0 0 0") + node("", "", "0 0 96") +
                            door({"name", "b"}) + trigger("t") + node("", "", "0 0 0") +
                            node("", "", "0 8 0"));
    CHECK(compiled.messages == "");
    CHECK(!compiled.is_solid({32, 4, 48}));
    REQUIRE(compiled.file.sub_objects.size() == 2);
    CHECK(compiled.file.sub_objects[0].collision.hulls.size() == 1);
    const auto& doors = compiled.file.path_followers;
    REQUIRE(doors[0].waypoints.size() == 2);
    CHECK(doors[0].waypoints[1].position == dif::Vec{0, 0, 3});
    CHECK(doors[0].total_ms == 400);
    CHECK(doors[0].triggers.empty());
    CHECK(doors[1].triggers.size() == 1);
}

TEST_CASE("names bind paths and triggers, wherever they stand in the file") {
    const Compiled compiled(ground() + node("end", "start", "0 0 96") + trigger("t") +
                            door({"name", "a", "path_name", "start", "trigger0_name", "t"}) +
                            door({"name", "b"}) + node("start", "end", "32 0 0"));
    const auto& doors = compiled.file.path_followers;
    REQUIRE(doors.at(0).waypoints.size() == 2);
    CHECK(doors[0].waypoints[0].position == dif::Vec{1, 0, 0});
    CHECK(doors[0].triggers.size() == 1);
    CHECK(doors[1].waypoints.empty());
}

TEST_CASE("a trigger is one box around its offset") {
    const dif::Trigger stored = Compiled(ground() + trigger("t")).file.triggers.at(0);
    CHECK(stored.offset == dif::Vec{1, 1, 1});
    CHECK(stored.points.size() == 8);
    for (const dif::Plane& plane : stored.planes) CHECK(plane[3] == -1);
    CHECK(Compiled(ground() + entity_text("trigger", {}, room_text({0, 0, 0}, {64, 64, 64}, false)))
              .says("a trigger must be one box"));
}

TEST_CASE("force fields and AI nodes are stored") {
    const Compiled compiled(ground() +
                            entity_text("force_field", {"name", "f", "color", "1 0 0", "trigger0_name", "t"},
                                        box_text({0, 0, 0}, {64, 8, 96}, "FORCEFIELD")) +
                            entity_text("ai_special_node", {"name", "chute", "origin", "32 64 96"}));
    const dif::ForceField& field = compiled.file.force_fields.at(0);
    CHECK(field.colour[0] == 255);
    CHECK(field.triggers == std::vector<std::string>{"t"});
    CHECK(field.shape.surfaces.size() == 6);
    CHECK(compiled.file.ai_nodes.at(0).position == dif::Vec{1, 2, 3});
}

TEST_CASE("a game entity keeps its properties, but not the editor's") {
    const auto gem = [](const std::string& skin) {
        return Compiled(ground() + entity_text("GemItem", {"game_class", "Item", "origin", "32 0 64", "skin",
                                                           skin, "_tb_name", "x"}));
    };
    const dif::GameEntity stored = gem("red").file.entities.at(0);
    CHECK(stored.datablock == "GemItem");
    CHECK(stored.game_class == "Item");
    CHECK(stored.position == dif::Vec{1, 0, 2});
    REQUIRE(stored.properties.size() == 1);
    CHECK(stored.properties[0].value == "red");

    CHECK(gem(std::string(256, 'x')).failed);
}

}  // namespace
}  // namespace difbuild::test
