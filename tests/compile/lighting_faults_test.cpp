// Light and darkness must stay where they belong, although a lumel is 32 units wide.
#include "compiled.h"

namespace difbuild::test {
namespace {

Compiled smooth(const std::string& map) {
    return Compiled(map, {.options = {{"lighting", "smooth"}}});
}

std::string lamp(const std::string& origin) {
    return entity_text("light_omni", {"origin", origin, "falloff1", "0", "falloff2", "400"});
}

TEST_CASE("a gap under a brush does not darken the floor beside it") {
    for (const char* class_name : {"func_group", "detail"}) {
        const auto beside = [&](double gap) {
            return smooth(portalled_room({"ambient_color", "60 60 60"}) + lamp("-64 16 100") +
                          entity_text(class_name, {}, box_text({4, -64, gap}, {100, 64, 40})))
                .shown_at({2, 16, 0});
        };
        const double touching = beside(0);
        CHECK(touching > 100);
        for (const double gap : {0.05, 0.5, 2.0, 6.0, 12.0}) {
            CAPTURE(gap);
            CHECK(std::abs(beside(gap) - touching) < 12);
        }
    }
}

TEST_CASE("a gap behind a board does not darken the wall beside it") {
    const auto beside = [](double gap) {
        return smooth(portalled_room({"ambient_color", "60 60 60"},
                                     box_text({4, 120 - gap, 8}, {100, 128 - gap, 120})) +
                      lamp("-64 16 64"))
            .shown_at({2, 128, 48});
    };
    for (const double gap : {0.5, 4.0}) CHECK(std::abs(beside(gap) - beside(0)) < 12);
}

TEST_CASE("no light comes through a thin wall, whether it is structural, detail or a little short") {
    struct Case {
        const char* class_name;
        double x, gap;
    };
    for (const Case& c : {Case{"func_group", 8, 0},
                          {"func_group", 22, 0},
                          {"detail", 8, 0},
                          {"detail", 22, 0},
                          {"detail", 0, 0},
                          {"detail", 12, 0.25},
                          {"func_group", 12, 0.25}}) {
        INFO(std::string(c.class_name), " at ", c.x, ", ", c.gap, " up");
        const Compiled compiled =
            smooth(world(box_text({-256, -256, -16}, {256, 256, 0})) + lamp("-48 16 64") +
                   entity_text(c.class_name, {}, box_text({c.x, -256, c.gap}, {c.x + 2, 256, 128})));
        CHECK(compiled.shown_at({c.x - 1, 16, 0}) > 120);
        CHECK(compiled.shown_at({c.x + 3, 16, 0}) < 3);
    }
}

TEST_CASE("the lightmaps of one plane show the same light along their seam") {
    for (const double x : {0.0, 10.0, 25.0}) {
        const Compiled compiled = smooth(
            portalled_room({"ambient_color", "30 30 30"}, box_text({-128, -128, 0}, {x, 128, 8}, "a") +
                                                              box_text({x, -128, 0}, {128, 128, 8}, "b") +
                                                              box_text({x + 6, 20, 8}, {x + 9, 70, 50})) +
            lamp("-40 20 64"));
        for (int y = -123; y < 128; y += 10) {
            const Vec3 seam{x, static_cast<double>(y), 8}, step{0.05, 0, 0};
            REQUIRE(compiled.surface_at(seam - step) != compiled.surface_at(seam + step));
            CHECK(compiled.shown_at(seam - step) > 30);
            CHECK(std::abs(compiled.shown_at(seam - step) - compiled.shown_at(seam + step)) < 1);
        }
    }
}

}  // namespace
}  // namespace difbuild::test
