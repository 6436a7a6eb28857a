// The rays of smooth lighting.
#include <doctest/doctest.h>

#include "compile/light/rays/rays.h"
#include "compile/parse/parse.h"
#include "seeds.h"
#include "support/maps.h"

namespace difbuild::test {
namespace {

using namespace compile;
using namespace compile::baking;

constexpr double room_side = 256;

// A closed room with crates in its lower half, turned at random and far from the origin.
struct TurnedRoom {
    explicit TurnedRoom(Random& random) : axes(random_axes(random)), shift(random_vector(random, 20000)) {
        std::string brushes = room_text({0, 0, 0}, {room_side, room_side, room_side}, false);
        for (int i = 0; i < 40; ++i) {
            const Point low{random.between(0, 220), random.between(0, 220), random.between(0, 90)};
            brushes += box_text(low, {low[0] + random.between(2, 30), low[1] + 20, low[2] + 10});
        }
        Diagnostics diagnostics;
        map::Map map = map::read(entity_text("worldspawn", {}, brushes), diagnostics);
        for (map::Brush& brush : map.entities[0].brushes) {
            for (map::Face& face : brush.faces) {
                for (Vec3& point : face.points) point = place(point);
            }
        }
        world = parse(std::move(map), {}, diagnostics).world;
        surfaces = build_surfaces(
            world.solids, build_bsp(world.solids, {.keep_sealed_rooms = true}, diagnostics), world.shading);
        REQUIRE_FALSE(diagnostics.failed());
    }

    Vec3 place(const Vec3& point) const {
        return axes[0] * point.x + axes[1] * point.y + axes[2] * point.z + shift;
    }
    Vec3 over_the_crates(Random& random) const {
        return place({random.between(1, 255), random.between(1, 255), random.between(110, 255)});
    }
    Box box() const { return Box::around(surfaces.points.items); }
    Scenery scenery(InstructionSet set = best_instruction_set()) const {
        const Level level{world.solids, world.shading, surfaces, world.lights};
        return {level, Survey::of(level), set};
    }

    // By asking every surface, with each polygon grown by `margin`.
    double distance_along(const Vec3& from, const Vec3& direction, double margin) const {
        double nearest = Box::far;
        for (const SurfaceId id : surfaces.items.ids()) {
            const Plane& plane = world.solids.plane(surfaces.items[id].side);
            const double distance = -plane.distance(from) / dot(plane.normal, direction);
            if (distance < 0 || distance > nearest) continue;
            const Vec3 point = from + direction * distance;
            if (length(geometry::nearest_point(surfaces.corners(id), plane, point) - point) <= margin)
                nearest = distance;
        }
        return nearest;
    }

    std::array<Vec3, 3> axes;
    Vec3 shift;
    Model world;
    Surfaces surfaces;
};

TEST_CASE("a ray ends at the nearest surface, alone or among others, on every instruction set") {
    for (std::uint64_t seed = 0; seed < seed_count(2); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        const TurnedRoom room(random);
        const Scenery best = room.scenery();
        for (const InstructionSet set :
             {InstructionSet::scalar, InstructionSet::ssse3, InstructionSet::avx2}) {
            if (set > best_instruction_set()) continue;
            const Scenery scenery = room.scenery(set);
            const Rays in_room(scenery, room.box());
            for (int volley = 0; volley < 6; ++volley) {
                const Vec3 direction = normalized(random_vector(random, 1));
                std::vector<Ray> rays(21);
                for (Ray& ray : rays) ray = {room.over_the_crates(random), 1000};
                in_room.cast(direction, rays);
                for (const Ray& ray : rays) {
                    REQUIRE(ray.met != nullptr);
                    CHECK(ray.length <= room.distance_along(ray.from, direction, 1e-6));
                    CHECK(ray.length >= room.distance_along(ray.from, direction, 0.1));

                    Ray alone{ray.from, ray.length + 1};
                    const Rays along(best,
                                     Box::around(std::array{ray.from, ray.from + direction * alone.length}));
                    along.cast(direction, {&alone, 1});
                    REQUIRE(alone.length == ray.length);
                    CHECK(best.surface_of(*alone.met) == scenery.surface_of(*ray.met));
                }
            }
        }
    }
}

TEST_CASE("no light enters a closed room through an edge or a corner") {
    for (std::uint64_t seed = 0; seed < seed_count(4); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        const TurnedRoom room(random);
        const Scenery scenery = room.scenery();
        const Rays rays(scenery, room.box().grown(4000));
        int leaks = 0, false_shadows = 0;
        for (const SurfaceId id : room.surfaces.items.ids()) {
            const Winding ring = room.surfaces.corners(id);
            for (const Vec3& through : {ring[0], (ring[0] + ring[1]) / 2}) {
                const Vec3 inside = room.over_the_crates(random);
                leaks += rays.in_shadow(inside, inside + normalized(through - inside) * 3000) ? 0 : 1;
                false_shadows += rays.in_shadow(inside, room.over_the_crates(random)) ? 1 : 0;
            }
        }
        CHECK(leaks == 0);
        CHECK(false_shadows == 0);
    }
}

}  // namespace
}  // namespace difbuild::test
