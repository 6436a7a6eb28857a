// Maps as other editors, other games and slips of the hand leave them.
#include <algorithm>

#include "compiled.h"

namespace difbuild::test {
namespace {

std::string cube(const std::string& texture = "wall") {
    return box_text({0, 0, 0}, {64, 64, 64}, texture);
}

// The cube, with this after the three points of its top face.
std::string cube_with_top(const std::string& rest) {
    std::string text = cube();
    text.erase(text.rfind("wall"));
    return text + rest + "\n}\n";
}

Compiled with_entity(const std::string& class_name, const std::vector<std::string>& keys) {
    return Compiled(world(cube()) + entity_text(class_name, keys));
}

Overrides with_every_image() {
    Overrides choices;
    choices.has_image = [](std::string_view) { return true; };
    return choices;
}

auto lines_of(const Compiled& compiled) {
    return std::ranges::count(compiled.messages, '\n');
}

constexpr Vec3 top{32, 32, 64};

TEST_CASE("decimal commas are an error that names the key, and commas between numbers are none") {
    for (const auto& [key, value] : {std::pair{"origin", "10,5 20,5 80,5"},
                                     {"origin", "10 20,5 80"},
                                     {"origin", "10,5, 20,5, 80,5"},
                                     {"color", "0,5 0,8 1"},
                                     {"falloff2", "99,5"}}) {
        const Compiled compiled = with_entity("light_omni", {key, value});
        CAPTURE(compiled.messages);
        CHECK(compiled.failed);
        CHECK(compiled.says(std::string(key) + " is \"" + value + "\", with decimal commas"));
        CHECK(lines_of(compiled) == 1);
    }
    for (const char* value : {"32,64,96", "32, 64, 96", "32.0 64 96 "}) {
        const Compiled compiled = with_entity("Gem", {"origin", value});
        CHECK(compiled.messages == "");
        CHECK(compiled.file.entities.at(0).position == dif::Vec{1, 2, 3});
    }
    CHECK(with_entity("Gem", {"rotation", "0 0 1 22,5"}).says("warning: rotation is"));
    CHECK(with_entity("light", {"light", "300,5"}).says("warning: light is"));
}

TEST_CASE("what follows a third number gets a warning, unless it is a colour's brightness") {
    for (const char* value : {"32 64 96 x", "32 64 96 1"}) {
        const Compiled compiled = with_entity("Gem", {"origin", value});
        CHECK(compiled.says("warning: origin is"));
        CHECK(lines_of(compiled) == 1);
        CHECK(compiled.file.entities.at(0).position == dif::Vec{1, 2, 3});
    }
    CHECK(with_entity("light_omni", {"color", "255 0 0 red"}).says("warning: color is"));
    CHECK(with_entity("light", {"_light", "255 128 0 200"}).messages == "");
}

TEST_CASE("an invisible character in a key or value is named") {
    CHECK(with_entity("Gem", {"origin\u00A0", "0 0 0"}).says("\"origin<no-break space>\""));
    CHECK(with_entity("Gem", {"origin", "0\u202F0 0"})
              .says("error: origin is \"0<narrow no-break space>0 0\""));
    CHECK(with_entity("Gem", {"text", "voil\u00E0 \u20A0"}).messages == "");
}

TEST_CASE("a special name counts in any folder, unless the original's way is asked for") {
    const std::string rest = " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1";
    for (const std::string name : {"special/NULL", "a\\b\\null", "common/trigger", "common/origin"}) {
        const Compiled compiled(world(cube_with_top(name + rest)), with_every_image());
        CHECK(compiled.messages == "");
        CHECK(compiled.level().surfaces.size() == 5);
    }
    Overrides original = with_every_image();
    original.options["quirks"] = "keep";
    const Compiled drawn(world(cube("special/NULL")), original);
    CHECK(drawn.material_at(top) == "special/NULL");
    CHECK(drawn.says("set quirks to mend"));
}

TEST_CASE("a texture's extension is dropped, and an editor's name for no texture is none") {
    CHECK(Compiled(world(cube("set/wall.PNG"))).material_at(top) == "set/wall");
    CHECK(Compiled(world(cube("rotc.top"))).material_at(top) == "rotc.top");
    CHECK(Compiled(world(cube("wall.png")), with_every_image()).material_at(top) == "wall.png");
    CHECK(Compiled(world(cube("NULL.png"))).level().surfaces.empty());

    const Compiled blank(world(cube("__TB_empty")));
    CHECK(blank.says("warning: this face has no texture"));
    CHECK(blank.material_at(top) == "WHITE");
    CHECK(Compiled(world(cube()) + entity_text("trigger", {}, cube("__TB_empty"))).messages == "");
}

TEST_CASE("tool textures mean what they mean in Quake, unless there is such an image") {
    for (const char* name : {"skip", "common/caulk", "NODRAW", "tools/toolsnodraw"}) {
        const Compiled compiled(world(cube(name)));
        CHECK(compiled.level().surfaces.empty());
        CHECK(compiled.is_solid({32, 32, 32}));
    }
    for (const char* name : {"clip", "hint"})
        CHECK(Compiled(world(cube(name)), with_every_image()).material_at(top) == name);

    const auto around_detail = [](const std::string& name) {
        return Compiled(world(box_text({-16, -16, -16}, {80, 80, 80}, name)) +
                        entity_text("detail", {}, cube()));
    };
    const Compiled clipped = around_detail("clip"), hinted = around_detail("hint");
    CHECK(clipped.messages + hinted.messages == "");
    CHECK(clipped.drawn_area() == doctest::Approx(6 * 64 * 64));
    CHECK(clipped.level().collision.hulls.size() == 2);
    CHECK(hinted.drawn_area() == doctest::Approx(6 * 64 * 64));
    CHECK(hinted.level().collision.hulls.size() == 1);
    CHECK(!hinted.is_solid({72, 72, 72}));
}

TEST_CASE("a clip brush in a door collides, and hides none of the door") {
    const Compiled compiled(
        world("") + entity_text("door_elevator", {}, cube() + box_text({-8, -8, -8}, {72, 72, 72}, "clip")));
    CHECK(compiled.file.sub_objects.at(0).surfaces.size() == 6);
    CHECK(compiled.file.sub_objects.at(0).collision.hulls.size() == 2);
}

TEST_CASE("a mapping that collapses gets a warning at its face, and the default projection") {
    const auto mapping_of = [](const Compiled& compiled) {
        const dif::Texgen& texgen = compiled.level().texgens.at(compiled.surface_at(top)->texgen);
        return std::pair(texgen.u, texgen.v);
    };
    const Compiled sound(world(cube_with_top("wall 0 0 0 1 1")));
    CHECK(sound.messages == "");
    for (const char* rest : {"wall [ 0 0 0 0 ] [ 0 -1 0 0 ] 0 1 1", "wall [ 1 1 0 0 ] [ -2 -2 0 0 ] 0 1 1",
                             "wall [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1", "wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 0 1",
                             "wall 0 0 0 1 0", "( ( 0 0 0 ) ( 0 0 0 ) ) wall 0 0 0"}) {
        const Compiled compiled(world(cube_with_top(rest)));
        CAPTURE(compiled.messages);
        CHECK(compiled.messages.starts_with("a.map:9: warning"));
        CHECK((mapping_of(compiled) == mapping_of(sound)));
    }
    const Compiled streaked(world(cube_with_top("wall [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1")),
                            {.options = {{"quirks", "keep"}}});
    CHECK(streaked.says("shows streaks"));
    CHECK((mapping_of(streaked) != mapping_of(sound)));
    CHECK(Compiled(world(cube_with_top("NULL [ 0 0 0 0 ] [ 0 0 0 0 ] 0 0 0"))).messages == "");
}

TEST_CASE("a face without a plane is a warning if the others close the brush") {
    const std::string spare = "( 8 8 8 ) ( 8 8 8 ) ( 9 9 9 ) wall 0 0 0 1 1";
    const Compiled closed(world(cube_with_top("wall 0 0 0 1 1\n" + spare)));
    CHECK(closed.says("a.map:10: warning: the three points"));
    CHECK(closed.level().surfaces.size() == 6);

    std::string open = cube();
    open.replace(2, open.find('\n', 2) - 2, spare);
    CHECK(Compiled(world(open)).says("error: this brush is open"));
}

TEST_CASE("a door that cannot move gets a warning") {
    const auto door = [](const std::vector<std::string>& origins, const std::string& time = "500") {
        std::string text = world("") + entity_text("door_elevator", {}, cube());
        for (const std::string& origin : origins)
            text += entity_text("path_node", {"origin", origin, "next_time", time});
        return Compiled(text);
    };
    CHECK(door({}).says("warning: this door has no waypoint, and its path needs two"));
    CHECK(door({"0 0 0"}).says("warning: this door has one waypoint, and its path needs two"));
    CHECK(door({"0 0 8", "0 0 8"}).says("in one place"));
    CHECK(door({"0 0 0", "0 0 8"}, "0").says("takes no time"));
    CHECK(door({"0 0 0", "0 0 8"}).messages == "");
}

TEST_CASE("another tool's point classes are named, and a game's own are not") {
    CHECK(with_entity("light_point", {}).says("(light_point), which light nothing"));
    const Compiled quake(world(cube()) + entity_text("info_player_start", {}) +
                         entity_text("monster_dog", {}) + entity_text("monster_dog", {}));
    CHECK(quake.says("3 entities of another game's classes (info_player_start, monster_dog)"));
    CHECK(lines_of(quake) == 1);
    CHECK(with_entity("item_coin", {"game_class", "Item"}).messages == "");
    CHECK(with_entity("StartPad", {}).messages == "");

    const Compiled prefab = with_entity("func_instance", {"file", "parts/arch.map"});
    CHECK(prefab.says("warning: parts/arch.map is left out, because func_instance is not supported"));
    CHECK(prefab.file.entities.empty());
}

}  // namespace
}  // namespace difbuild::test
