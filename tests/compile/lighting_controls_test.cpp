// The keys that steer smooth lighting. Lumels are 8 units wide, so the points asked for are lumels' middles.
#include <fmt/core.h>

#include <numbers>
#include <set>

#include "compiled_files.h"
#include "formats/dif/dif.h"

namespace difbuild::test {
namespace {

using Keys = std::vector<std::string>;

constexpr Vec3 middle{4, 4, 0};

Compiled smooth(const std::string& map) {
    return Compiled(map, {.options = {{"lighting", "smooth"}}});
}

// A floor under the open sky.
std::string yard(Keys keys = {}, const std::string& more = "") {
    keys.insert(keys.begin(), {"light_geometry_scale", "8", "_bounce", "0"});
    return world(box_text({-128, -128, -16}, {128, 128, 0}) + more, keys);
}

std::string lamp(const std::string& origin, Keys keys) {
    keys.insert(keys.begin(), {"origin", origin});
    return entity_text("light", keys);
}

// It covers the floor from x = -128 to 0.
std::string roof(const std::string& texture = "wall") {
    return box_text({-128, -128, 64}, {0, 128, 66}, texture);
}

bool is_about(int light, double expected, double slack = 3) {
    INFO(light, " for ", expected);
    return std::abs(light - expected) <= slack;
}

int count_between(const Compiled& compiled, int dark, int bright) {
    int count = 0;
    for (int x = -124; x < 128; x += 8) {
        const int light = compiled.light_at({static_cast<double>(x), 4, 0});
        count += light > dark && light < bright ? 1 : 0;
    }
    return count;
}

TEST_CASE("a lamp fades as its delay and wait say") {
    struct Case {
        Keys keys;
        double expected;
    };
    // It is 256 units up.
    for (const Case& c : {Case{{"delay", "0"}, 300 - 256},
                          {{"light", "400", "wait", "1"}, 400 - 256},
                          {{"light", "200", "wait", "0.5"}, 200 - 128},
                          {{"light", "200", "_falloff", "512"}, 100},
                          {{"light", "200", "delay", "1"}, 100},
                          {{"light", "200", "delay", "1", "wait", "2"}, 50},
                          {{"light", "200", "delay", "2"}, 50},
                          {{"light", "200", "delay", "3"}, 200},
                          {{"light", "180", "delay", "5"}, 20}}) {
        CAPTURE(join(c.keys, " "));
        const Compiled compiled = smooth(yard() + lamp("4 4 256", c.keys));
        CHECK(compiled.messages == "");
        CHECK(is_about(compiled.light_at(middle), c.expected));
    }
}

TEST_CASE("a lamp of delay 4 only raises what is darker, and a negative one takes light away") {
    const auto beside_100 = [](const Keys& keys) {
        return smooth(yard() + lamp("4 4 256", {"light", "100", "delay", "3"}) + lamp("4 4 256", keys))
            .light_at(middle);
    };
    CHECK(is_about(beside_100({"light", "60", "delay", "4"}), 100));
    CHECK(is_about(beside_100({"light", "150", "delay", "4"}), 150));
    CHECK(is_about(beside_100({"light", "-60", "delay", "3"}), 40));
}

TEST_CASE("worldspawn's _range, _dist and _anglescale hold for every lamp") {
    const std::string slanting = lamp("388 4 288", {"light", "100", "delay", "3"});
    CHECK(is_about(smooth(yard() + slanting).light_at(middle), 60));
    CHECK(is_about(smooth(yard({"_anglescale", "0.5"}) + slanting).light_at(middle), 80));
    CHECK(is_about(smooth(yard({"_range", "1"}) + slanting).light_at(middle), 120));
    const std::string omni =
        entity_text("light_omni", {"origin", "4 4 128", "falloff1", "0", "falloff2", "512"});
    CHECK(is_about(smooth(yard({"_dist", "2"}) + omni).light_at(middle), 127));
}

TEST_CASE("a spot is aimed by mangle or by a target, and its cone is as wide as angle") {
    const std::string target = entity_text("target", {"name", "t", "origin", "68 4 0"});
    for (Keys keys : {Keys{"mangle", "0 -45 0"}, Keys{"target", "t"}}) {
        keys.insert(keys.end(), {"light", "200", "delay", "3"});
        const Compiled narrow = smooth(yard() + lamp("4 4 64", keys) + target);
        CHECK(narrow.messages == "");
        CHECK(is_about(narrow.light_at({68, 4, 0}), 141));
        CHECK(narrow.light_at(middle) == 0);
        keys.insert(keys.end(), {"angle", "120"});
        CHECK(is_about(smooth(yard() + lamp("4 4 64", keys) + target).light_at(middle), 200));
        keys.insert(keys.end(), {"_softangle", "60"});
        CHECK(is_about(smooth(yard() + lamp("4 4 64", keys) + target).light_at(middle), 110, 20));
    }
    CHECK(smooth(yard() + lamp("4 4 64", {"target", "nobody"})).says("add a target entity"));
}

TEST_CASE("_deviance softens a shadow and leaves the brightness") {
    const auto with = [](const char* deviance) {
        return smooth(yard({}, roof()) + lamp("0 0 256", {"light", "200", "delay", "3", "_anglescale", "0",
                                                          "_deviance", deviance}));
    };
    const Compiled hard = with("1"), soft = with("100");
    CHECK(count_between(hard, 10, 190) <= 1);
    CHECK(count_between(soft, 10, 190) >= 4);
    CHECK(is_about(soft.light_at({100, 4, 0}), hard.light_at({100, 4, 0})));
}

TEST_CASE("the sun has a brightness, a heading, a colour and a penumbra") {
    const Compiled noon = smooth(yard({"_sunlight", "200"}, roof()));
    CHECK(noon.messages == "");
    CHECK(noon.light_at(middle) == 200);
    CHECK(noon.light_at({-4, 4, 0}) == 0);
    CHECK(smooth(yard({"_sunlight", "200", "_sunlight_color", "51 255 255"})).light_at(middle) == 40);

    // The light travels towards +x, so the shadow does too.
    const Compiled slanting = smooth(yard({"_sunlight", "200", "_sunlight_mangle", "0 -45 0"}, roof()));
    CHECK(slanting.light_at({52, 4, 0}) == 0);
    CHECK(is_about(slanting.light_at({76, 4, 0}), 141));
    CHECK(is_about(slanting.light_at({-84, 4, 0}), 141));

    CHECK(count_between(smooth(yard({"_sunlight", "200", "_sunlight_penumbra", "40"}, roof())), 5, 195) >= 4);
    const std::string entity = lamp("0 0 8", {"_sun", "1", "light", "200", "mangle", "0 -45 0"});
    CHECK(smooth(yard({}, roof()) + entity).light_at({76, 4, 0}) == slanting.light_at({76, 4, 0}));
}

TEST_CASE("the sun shines through sky textures") {
    CHECK(smooth(yard({"_sunlight", "200"}, roof("sky1"))).light_at({-60, 4, 0}) == 200);
}

TEST_CASE("the sky lights what sees it, from above and from below") {
    const Compiled sky = smooth(yard({"_sunlight2", "200"}, roof()));
    CHECK(is_about(sky.light_at({-60, 4, 66}), 200));
    CHECK(is_about(sky.light_at({-128, 4, 65}), 100, 10));
    CHECK(sky.light_at({-60, 4, 0}) < 110);
    CHECK(sky.light_at({-60, 4, 0}) > 40);
    CHECK(sky.light_at({4, 4, -16}) == 0);
    CHECK(is_about(smooth(yard({"_sunlight3", "90"})).light_at({4, 4, -16}), 90));
}

TEST_CASE("a _surface lamp shines from the faces of its texture, and not from where it stands") {
    const std::string panel = box_text({-112, -16, 40}, {-80, 16, 48}, "tube");
    const Keys keys{"_surface", "tube", "light", "100"};
    const Compiled compiled = smooth(yard({}, panel) + lamp("100 4 16", keys));
    CHECK(compiled.messages == "");
    CHECK(compiled.light_at({-92, 4, 0}) > 50);
    CHECK(compiled.light_at({-92, 4, 48}) >= 100);
    CHECK(compiled.light_at({100, 4, 0}) == 0);
    CHECK(smooth(yard() + lamp("100 4 16", keys)).says("no face has the texture tube"));
}

TEST_CASE("_dirt darkens corners, as deep and as dark as it is told") {
    constexpr Vec3 corner{-4, 4, 0}, open{-124, 4, 0};
    const std::string wall = box_text({0, -128, 0}, {16, 128, 128});
    const auto with = [&](Keys keys) {
        keys.insert(keys.end(), {"_minlight", "200"});
        return smooth(yard(keys, wall));
    };
    CHECK(with({}).light_at(corner) == 200);
    const Compiled dirty = with({"_dirt", "1"});
    const int usual = dirty.light_at(corner);
    CHECK(is_about(usual, 110, 15));
    CHECK(is_about(dirty.light_at(open), 200));
    CHECK(with({"_minlight_dirt", "1"}).light_at(corner) == usual);
    CHECK(with({"_dirt", "1", "_minlight_dirt", "-1"}).light_at(corner) == 200);
    CHECK(is_about(with({"_dirt", "1", "_dirtscale", "0.5"}).light_at(corner), (200 + usual) / 2.0));
    CHECK(with({"_dirt", "1", "_dirtgain", "0.5"}).light_at(corner) < usual - 20);
    CHECK(dirty.light_at({-28, 4, 0}) < 170);
    CHECK(with({"_dirt", "1", "_dirtdepth", "16"}).light_at({-28, 4, 0}) == 200);
    CHECK(with({"_dirt", "1", "_dirtangle", "10"}).light_at({-28, 4, 0}) == 200);

    const auto lit_by = [&](const char* dirt) {
        return smooth(yard({}, wall) + lamp("-100 4 2000", {"light", "200", "delay", "3", "_dirt", dirt}))
            .light_at(corner);
    };
    CHECK(is_about(lit_by("0"), 200));
    CHECK(is_about(lit_by("1"), usual));
    CHECK(smooth(portalled_room({"ambient_color", "200 200 200", "_dirt", "-1"})).light_at({112, 112, 0}) ==
          200);
}

TEST_CASE("_minlight is a floor and adds nothing, for the map or for one group") {
    const Compiled compiled = smooth(yard({"_minlight", "50", "_sunlight", "120"}, roof()) +
                                     entity_text("detail", {"_minlight", "180", "_minlight_color", "1 0 0"},
                                                 box_text({64, 64, 0}, {96, 96, 8})));
    CHECK(compiled.light_at({-60, 4, 0}) == 50);
    CHECK(compiled.light_at({60, 4, 0}) == 120);
    CHECK(compiled.light_at({84, 84, 8}) == 180);
}

TEST_CASE("_bounce and _bouncescale steer what reaches a shadow") {
    const auto underside = [](const Keys& keys, const Keys& of_floor = {}) {
        Keys all{"_sunlight", "250"};
        all.insert(all.end(), keys.begin(), keys.end());
        return smooth(world(roof(), all) +
                      entity_text("func_group", of_floor, box_text({-128, -128, -16}, {128, 128, 0})))
            .light_at({-16, 16, 64});
    };
    const int usual = underside({});
    CHECK(usual > 10);
    CHECK(underside({"_bounce", "0"}) == 0);
    CHECK(underside({}, {"_bounce", "-1"}) == 0);
    CHECK(is_about(underside({"_bouncescale", "2"}), 2 * usual));
}

TEST_CASE("_shadow takes a group's shadow away and gives a door one") {
    const auto under = [](const char* class_name, const Keys& keys) {
        return smooth(yard({"_sunlight", "200"}) + entity_text(class_name, keys, roof()))
            .light_at({-60, 4, 0});
    };
    CHECK(under("detail", {}) == 0);
    CHECK(under("detail", {"_shadow", "-1"}) == 200);
    CHECK(under("func_group", {"_shadow", "-1"}) == 200);
    CHECK(under("door_elevator", {}) == 200);
    CHECK(under("door_elevator", {"_shadow", "1"}) == 0);
}

TEST_CASE("a group has its own size of lumel, in either lighting") {
    const std::string omni = entity_text("light_omni", {"origin", "0 0 8", "falloff2", "200"});
    const auto lumels_along = [&](const Keys& keys) {
        const Compiled compiled(world("") +
                                entity_text("func_group", keys, box_text({0, 0, -16}, {128, 32, 0})) + omni);
        CHECK(compiled.messages == "");
        std::set<int> values;
        for (int x = 33; x < 128; x += 2) values.insert(compiled.light_at({static_cast<double>(x), 1, 0}));
        return values.size();
    };
    CHECK(lumels_along({}) == 3);
    CHECK(lumels_along({"_lmscale", "0.25"}) == 12);
    CHECK(lumels_along({"_world_units_per_luxel", "16"}) == 6);
}

// A ridge along y whose slopes are 30 degrees steep. The sun stands over the one towards -x.
constexpr double ridge_height = 128 / std::numbers::sqrt3;

// How much darker it is just past the ridge than just before it.
int step_at_ridge(const Compiled& compiled) {
    REQUIRE_MESSAGE(!compiled.failed, compiled.messages);
    constexpr double z = ridge_height * 124 / 128;
    return compiled.light_at({-4, 4, z}) - compiled.light_at({4, 4, z});
}

std::string ridge_text() {
    const Point west{-128, -64, 0}, east{128, -64, 0}, top{0, -64, ridge_height};
    const auto far = [](Point point) { return Point{point[0], 64, point[2]}; };
    return "{\n" + face_text(west, top, east) + face_text(far(east), far(top), far(west)) +
           face_text(west, east, far(east)) + face_text(west, far(west), top) +
           face_text(top, far(top), east) + "}\n";
}

TEST_CASE("_phong shades faces as one curve, up to _phong_angle") {
    const auto with = [](const Keys& keys) {
        return step_at_ridge(smooth(
            world("", {"light_geometry_scale", "8", "_sunlight", "200", "_sunlight_mangle", "0 -60 0"}) +
            entity_text("func_group", keys, ridge_text())));
    };
    CHECK(is_about(with({}), 100));
    CHECK(is_about(with({"_phong", "1"}), 0, 6));
    CHECK(is_about(with({"_phong_angle", "60"}), 0, 6));
    CHECK(is_about(with({"_phong", "1", "_phong_angle", "50"}), 100));
}

TEST_CASE("a mesh is shaded by its own normals") {
    const auto with = [](const char* normal_at_ridge_from_west, const char* from_east) {
        const std::string mesh = fmt::format(
            "usemtl stone\nv -4 -2 0\nv 0 -2 {0}\nv 0 2 {0}\nv -4 2 0\nv 4 -2 0\nv 4 2 0\n"
            "vn -0.5 0 0.866\nvn {1}\nvn {2}\nvn 0.5 0 0.866\nf 1//1 2//2 3//2 4//1\nf 2//3 5//4 6//4 3//3\n",
            ridge_height / 32, normal_at_ridge_from_west, from_east);
        const std::string map =
            world("", {"light_geometry_scale", "8", "_sunlight", "200", "_sunlight_mangle", "0 -60 0"}) +
            entity_text("misc_external_map", {"_external_map", "ridge.obj"});
        return step_at_ridge(compiled_files({{"a.map", map}, {"ridge.obj", mesh}},
                                            {{"lighting", "smooth"}, {"mesh-up", "z"}}));
    };
    CHECK(is_about(with("-0.5 0 0.866", "0.5 0 0.866"), 100));
    CHECK(is_about(with("0 0 1", "0 0 1"), 0, 6));
}

TEST_CASE("a prefab takes a group's keys, and turns its spots with it") {
    const auto placed = [](const std::string& prefab, Keys keys) {
        keys.insert(keys.end(), {"_external_map", "p.map"});
        return compiled_files({{"a.map", yard({"_sunlight", "50"}) + entity_text("misc_external_map", keys)},
                               {"p.map", prefab}},
                              {{"lighting", "smooth"}});
    };
    CHECK(placed(world(roof()), {}).light_at({-60, 4, 0}) == 0);
    CHECK(placed(world(roof()), {"_shadow", "-1"}).light_at({-60, 4, 0}) == 50);
    const Compiled turned =
        placed(world("") + lamp("0 0 64", {"mangle", "0 -45 0"}), {"_external_map_angle", "90"});
    CHECK(turned.light_at({4, 68, 0}) > 150);
    CHECK(turned.light_at({68, 4, 0}) == 50);
}

TEST_CASE("classic lighting is the same with the controls, and says in one note that it ignores them") {
    const std::string floor = box_text({-128, -128, -16}, {128, 128, 0});
    const Compiled plain(world(floor) + lamp("4 4 64", {"light", "200"}));
    const Compiled steered(world(floor, {"_sunlight", "100", "_dirt", "1"}) +
                           lamp("4 4 64", {"light", "200", "delay", "2", "_dirt", "1"}));
    CHECK(plain.messages == "");
    CHECK((dif::write(steered.file) == dif::write(plain.file)));
    CHECK(std::ranges::count(steered.messages, '\n') == 1);
    CHECK(steered.says(
        "a.map:3: note: classic lighting ignores _sunlight, _dirt, delay; set `lighting: smooth`"));
    CHECK(smooth(world(floor, {"_gamma", "2", "_sunlight", "9"})).says("smooth lighting ignores _gamma;"));
}

TEST_CASE("a control that cannot be used gets a warning, and the map is built without it") {
    for (const Keys& keys :
         {Keys{"_sunlight", "bright"}, Keys{"_sunlight_mangle", "0,5 -60,5 0"}, Keys{"_dirtdepth", "1e99"},
          Keys{"_minlight_color", "red"}, Keys{"_sunlihgt", "9"}}) {
        const Compiled compiled = smooth(yard(keys));
        CHECK_FALSE(compiled.failed);
        CHECK_MESSAGE(compiled.says("a.map:5: warning: "), compiled.messages);
        CHECK(compiled.says(keys[0]));
        CHECK(compiled.light_at(middle) == 0);
    }
    std::string suns;
    for (int i = 0; i < 17; ++i) suns += lamp("0 0 8", {"_sun", "1", "light", "10"});
    const Compiled many = smooth(yard() + suns);
    CHECK(many.says("a map may have 16"));
    CHECK(many.light_at(middle) == 160);
}

}  // namespace
}  // namespace difbuild::test
