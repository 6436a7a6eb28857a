// Rooms, portals and mirrors.
#include <sstream>

#include "compiled.h"

namespace difbuild::test {
namespace {

constexpr Point low{-128, -128, 0}, high{128, 128, 128};
constexpr Vec3 indoors{0, 0, 64}, outdoors{0, -300, 64};

std::vector<Vec3> points_of(const std::string& point_file) {
    std::istringstream lines(point_file);
    std::vector<Vec3> points;
    for (Vec3 point; lines >> point.x >> point.y >> point.z;) points.push_back(point);
    return points;
}

TEST_CASE("a portal makes a room a zone") {
    const Compiled compiled(portalled_room());
    CHECK(compiled.messages == "");
    CHECK(compiled.zone_at(outdoors) == 0);
    CHECK(compiled.zone_at(indoors) == 1);
    REQUIRE(compiled.level().zoning.portals.size() == 1);
    CHECK(!compiled.is_solid({0, -136, 48}));
    CHECK(compiled.open_edges().empty());
    CHECK(Compiled(world(room_text(low, high, true))).zone_at(indoors) == 0);
}

TEST_CASE("ambient_light lets the outside light a room") {
    for (const bool passes : {false, true}) {
        const Compiled compiled(
            world(room_text(low, high, true)) +
            entity_text("portal", {"ambient_light", passes ? "1" : "0"}, doorway_text(low, high)));
        CHECK(((compiled.surface_at({0, 0, 0})->flags & dif::surface_outside_visible) != 0) == passes);
        CHECK(compiled.zone_at(indoors) == 1);
    }
}

TEST_CASE("a portal that seals nothing is reported, with a way round it through open space") {
    const Compiled compiled(world(room_text(low, high, true)) +
                            entity_text("portal", {}, box_text({-32, -138, 0}, {32, -134, 80}, "NULL")));
    CHECK(compiled.says("the portal at 0 -136 40 seals nothing"));
    CHECK(compiled.zone_at(indoors) == 0);
    const std::vector<Vec3> way = points_of(compiled.point_file);
    REQUIRE(way.size() > 2);
    for (std::size_t i = 1; i < way.size(); ++i) CHECK(!compiled.is_solid((way[i - 1] + way[i]) / 2));
    CHECK(std::any_of(way.begin(), way.end(), [](const Vec3& point) { return point.z > 80; }));
}

TEST_CASE("detail seals nothing") {
    const Compiled compiled(world("") + entity_text("detail", {}, room_text(low, high, true)) +
                            entity_text("portal", {}, doorway_text(low, high)));
    CHECK(compiled.says("seals nothing"));
}

TEST_CASE("a buried portal is reported") {
    CHECK(Compiled(world(room_text(low, high, false)) + entity_text("portal", {}, doorway_text(low, high)))
              .says("is buried"));
}

TEST_CASE("a sealed room is dropped, with a warning if something is in it, unless rooms are kept") {
    const std::string room = world(room_text(low, high, false));
    const std::string lit = room + entity_text("light_omni", {"origin", "0 0 64"});
    CHECK(Compiled(room).messages == "");

    const Compiled dropped(lit);
    CHECK(dropped.surface_at({0, 0, 0}) == nullptr);
    CHECK(dropped.says("the room around 0 0 64 is sealed"));
    const std::vector<Vec3> mark = points_of(dropped.point_file);
    CHECK(std::find(mark.begin(), mark.end(), indoors) != mark.end());

    Overrides choices;
    choices.options["sealed-rooms"] = "keep";
    const Compiled kept(lit, choices);
    CHECK(kept.messages == "");
    CHECK(kept.zone_at(indoors) == 1);
    CHECK(kept.light_at({0, 0, 0}) > 0);
}

TEST_CASE("a mirror takes the face that it touches, under either name") {
    for (const char* name : {"mirror_surface", "MirrorSurface"}) {
        const Compiled compiled(portalled_room() +
                                entity_text(name, {"origin", "0 128 64", "alpha_level", "3"}));
        REQUIRE(compiled.level().mirrors.size() == 1);
        const dif::Mirror& mirror = compiled.level().mirrors[0];
        CHECK(mirror.zone == 1);
        CHECK(mirror.alpha == 0.5);
        CHECK(compiled.surface_at({0, 128, 64}) == &compiled.level().surfaces[mirror.surfaces.start]);
    }
    CHECK(Compiled(portalled_room() + entity_text("mirror_surface", {"origin", "0 0 64"}))
              .says("touches no drawn structural face"));
}

}  // namespace
}  // namespace difbuild::test
