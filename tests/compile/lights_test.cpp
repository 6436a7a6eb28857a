// What the lightmaps hold. Lumels are 32 units wide unless a test says otherwise.
#include "base/data/random.h"
#include "compiled.h"

namespace difbuild::test {
namespace {

std::string omni(const std::string& origin, std::vector<std::string> keys = {}) {
    keys.insert(keys.begin(), {"origin", origin, "falloff1", "0", "falloff2", "256"});
    return entity_text("light_omni", keys);
}

std::string floor_text() {
    return box_text({-256, -256, -16}, {256, 256, 0});
}

Compiled smooth(const std::string& map) {
    Overrides choices;
    choices.options["lighting"] = "smooth";
    return Compiled(map, choices);
}

TEST_CASE("an omni light fades linearly, lights add up, and the angle does not count") {
    const Compiled one(world(floor_text()) + omni("16 16 64"));
    CHECK(one.light_at({16, 16, 0}) == 191);
    CHECK(one.light_at({-240, -240, 0}) == 0);
    CHECK(Compiled(world(floor_text()) + omni("80 16 0.5")).light_at({16, 16, 0}) == 191);
    const std::string dim = omni("16 16 64", {"color", "100 0 0"});
    CHECK(Compiled(world(floor_text()) + dim + dim).light_at({16, 16, 0}) == 150);
}

TEST_CASE("colours may be on either scale, with blanks or commas") {
    for (const char* colour : {"51 51 51", "51,51,51", "0.2 0.2 0.2"})
        CHECK(Compiled(world(floor_text()) + omni("16 16 64", {"color", colour})).light_at({16, 16, 0}) ==
              38);
}

TEST_CASE("drawn brushes cast shadows") {
    const auto under = [](const std::string& texture) {
        return Compiled(world(floor_text() + box_text({-32, -32, 32}, {64, 64, 40}, texture)) +
                        omni("16 16 64"))
            .light_at({16, 16, 0});
    };
    CHECK(under("wall") == 0);
    CHECK(under("NULL") == 191);
}

bool crosses(const geometry::Box& box, const Vec3& from, const Vec3& to) {
    double enter = 0, leave = 1;
    for (int axis = 0; axis < 3; ++axis) {
        const double a = (box.min[axis] - from[axis]) / (to[axis] - from[axis]);
        const double b = (box.max[axis] - from[axis]) / (to[axis] - from[axis]);
        enter = std::max(enter, std::min(a, b));
        leave = std::min(leave, std::max(a, b));
    }
    return enter < leave;
}

TEST_CASE("under random boxes, a lumel is as bright as the share of it that sees the lamp") {
    const Vec3 lamp{-300, 170, 400};
    Random random(1);
    const auto between = [&](int least, int most) {
        return least + static_cast<double>(random.below(most - least));
    };
    std::vector<geometry::Box> boxes;
    std::string brushes = floor_text();
    for (int i = 0; i < 60; ++i) {
        const Vec3 min{between(-256, 200), between(-200, 200), between(8, 160)};
        const Vec3 max = min + Vec3{between(8, 48), between(8, 48), between(8, 24)};
        boxes.push_back({min, max});
        brushes += box_text({min.x, min.y, min.z}, {max.x, max.y, max.z});
    }
    const Compiled compiled(world(brushes) + omni("-300 170 400", {"falloff1", "2000", "falloff2", "2001"}));

    double total_error = 0, total_share = 0;
    for (int lumel = 0; lumel < 256; ++lumel) {
        const std::div_t cell = std::div(lumel, 16);
        const Vec3 corner{32.0 * cell.rem - 256, 32.0 * cell.quot - 256, 0};
        double share = 0;
        for (int x = 2; x < 32; x += 4) {
            for (int y = 2; y < 32; y += 4) {
                const Vec3 point = corner + Vec3{1.0 * x, 1.0 * y, 0};
                const auto hides = [&](const geometry::Box& box) { return crosses(box, point, lamp); };
                share += std::ranges::none_of(boxes, hides) ? 1.0 / 64 : 0;
            }
        }
        const double error = std::abs(compiled.light_at(corner + Vec3{16, 16, 0}) / 255.0 - share);
        CHECK(error <= 0.2);
        total_error += error;
        total_share += share;
    }
    CHECK(total_error / 256 < 0.03);
    CHECK(std::abs(total_share / 256 - 0.5) < 0.25);
}

TEST_CASE("a roof of many slats casts the shadow of a whole one") {
    const auto under = [](int slats) {
        std::string roof;
        const double width = 120.0 / slats;
        for (int i = 0; i < slats; ++i)
            roof += box_text({i * width - 47, -37, 40}, {(i + 1) * width - 47, 51, 44});
        return Compiled(world(floor_text() + roof) + omni("16 16 128"));
    };
    const Compiled whole = under(1), slatted = under(60);
    CHECK(whole.light_at({16, 16, 0}) == 0);
    for (double x = -176; x < 192; x += 32) {
        for (double y = -176; y < 192; y += 32)
            CHECK(whole.light_at({x, y, 0}) == slatted.light_at({x, y, 0}));
    }
}

TEST_CASE("a spot lights its target only") {
    const std::string spot = entity_text("light_spot", {"origin", "16 16 64", "target", "t", "falloff1",
                                                        "200", "falloff2", "300", "distance2", "48"});
    const Compiled compiled(world(floor_text()) + spot +
                            entity_text("target", {"name", "t", "origin", "16 16 0"}));
    CHECK(compiled.light_at({16, 16, 0}) == 255);
    CHECK(compiled.light_at({112, 16, 0}) == 0);
    CHECK(Compiled(world(floor_text()) + spot).says("points at nothing"));
}

TEST_CASE("ambient colour is for the inside, and an alarm has lightmaps of its own") {
    const Compiled compiled(
        portalled_room({"ambient_color", "20 20 20", "emergency_ambient_color", "40 0 0"}) +
        omni("16 16 64", {"alarm_type", "1"}));
    CHECK(compiled.level().lighting.has_alarm);
    CHECK(compiled.light_at({16, 16, 0}) == 20);
    CHECK(compiled.light_at({16, 16, 0}, true) == 40 + 191);
    CHECK(compiled.light_at({16, 16, 144}) == 0);
}

TEST_CASE("sgLightingScaleEntity has its own lumels and glow") {
    const Compiled compiled(world(floor_text()) +
                            entity_text("sgLightingScaleEntity",
                                        {"light_geometry_scale", "4", "self_illumination_color", "90 0 0"},
                                        box_text({0, 0, 64}, {64, 64, 80})));
    CHECK(compiled.light_at({32, 32, 80}) == 90);
    CHECK(compiled.surface_at({32, 32, 80})->rectangle.width >= 16);
    CHECK(compiled.light_at({32, 32, 0}) == 0);
}

TEST_CASE("each animated light has its states and duration, and is not baked") {
    struct Case {
        const char* name;
        std::uint32_t states, duration_ms;
    };
    for (const Case& c :
         {Case{"light_strobe", 4, 500}, Case{"light_pulse", 2, 500}, Case{"light_pulse2", 4, 4000},
          Case{"light_flicker", 5, 1250}, Case{"light_runway", 3, 750}}) {
        INFO(std::string(c.name));
        const Compiled compiled(portalled_room() +
                                entity_text(c.name, {"origin", "16 16 32", "target", "t", "steps", "1"}) +
                                entity_text("target", {"name", "t", "origin", "80 16 32"}));
        const dif::Lighting& lighting = compiled.level().lighting;
        REQUIRE(lighting.lights.size() == 1);
        CHECK(lighting.lights[0].states.count == c.states);
        CHECK(lighting.lights[0].duration_ms == c.duration_ms);
        CHECK(compiled.surface_at({16, 16, 0})->light_slots.count == 1);
        CHECK(compiled.light_at({16, 16, 0}) == 0);
    }
}

TEST_CASE("a light shines from its emitters, or from itself if it has none") {
    const std::string light = entity_text("light", {"name", "lamp", "origin", "16 16 55"});
    const auto emitter = [](const char* name, const char* direction) {
        return entity_text(name, {"target", "lamp", "origin", "208 16 55", "direction", direction});
    };
    CHECK(Compiled(world(floor_text()) + light).light_at({16, 16, 0}) == 127);
    const Compiled point(world(floor_text()) + light + emitter("light_emitter_point", ""));
    CHECK(point.light_at({16, 16, 0}) == 0);
    CHECK(point.light_at({208, 16, 0}) == 127);
    for (const auto& [direction, expected] : {std::pair("0 0 -1", 127), std::pair("0 0 1", 0)})
        CHECK(Compiled(world(floor_text()) + light + emitter("light_emitter_spot", direction))
                  .light_at({208, 16, 0}) == expected);
}

TEST_CASE("smooth: grazing light is weak") {
    CHECK(smooth(world(floor_text()) + omni("16 16 128")).light_at({16, 16, 0}) > 110);
    CHECK(smooth(world(floor_text()) + omni("142 16 20")).light_at({16, 16, 0}) < 30);
}

TEST_CASE("smooth: a shadow's edge is wider than a lumel") {
    const std::string map =
        world(box_text({-32, -8, -16}, {32, 8, 0}) + box_text({-64, -64, 60}, {0, 64, 62}),
              {"light_geometry_scale", "2"}) +
        omni("0 0 100");
    const auto half_lit = [](const Compiled& compiled) {
        int count = 0;
        for (int x = -29; x < 30; x += 2) {
            const int light = compiled.light_at({static_cast<double>(x), 1, 0});
            count += light > 15 && light < 120;
        }
        return count;
    };
    CHECK(half_lit(Compiled(map)) <= 1);
    CHECK(half_lit(smooth(map)) >= 4);
}

TEST_CASE("smooth: corners are darker, and light bounces into shadows") {
    const Compiled ambient = smooth(portalled_room({"ambient_color", "200 200 200"}));
    CHECK(ambient.light_at({16, 16, 0}) == 200);
    CHECK(ambient.light_at({112, 112, 0}) < 170);

    const std::string shaded = portalled_room({}, box_text({-16, -16, 64}, {48, 48, 72})) + omni("16 16 110");
    CHECK(Compiled(shaded).light_at({16, 16, 0}) == 0);
    CHECK(smooth(shaded).light_at({16, 16, 0}) > 3);
}

}  // namespace
}  // namespace difbuild::test
