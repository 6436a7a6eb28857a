// Meshes are given z up and in world units here, and questions are asked in map units, as for maps.
#include "support/meshes.h"

#include <fmt/core.h>

#include "formats/dif/queries.h"
#include "rays.h"
#include "seeds.h"

namespace difbuild::test {
namespace {

Compiled compiled_mesh(const std::string& obj, const std::string& option = "mesh-up",
                       const std::string& value = "z") {
    Overrides choices{.ending = ".obj"};
    choices.options["mesh-up"] = "z";
    choices.options[option] = value;
    return Compiled("usemtl stone\n" + obj, choices);
}

const std::string floor_sheet = obj_face({{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {0, 4, 0}});

// Of `side` by `side` squares, each in two triangles, with these lines for the vertex at x, y.
std::string grid(int side, const std::function<std::string(int, int)>& vertex) {
    std::string text;
    for (int y = 0; y <= side; ++y) {
        for (int x = 0; x <= side; ++x) {
            text += vertex(x, y);
            const int at = y * (side + 1) + x + 1;
            if (x == side || y == side) continue;
            text += fmt::format("f {0}/{0} {1}/{1} {2}/{2}\nf {0}/{0} {2}/{2} {3}/{3}\n", at, at + 1,
                                at + side + 2, at + side + 1);
        }
    }
    return text;
}

double distance_to_surfaces(const Compiled& compiled, const Vec3& point) {
    double least = geometry::Box::far;
    for (const dif::Surface& surface : compiled.level().surfaces) {
        const std::vector<Vec3> ring = compiled.ring_of(surface);
        const auto plane = geometry::Plane::through(ring[0], normalized(geometry::area_vector(ring)));
        least = std::min(least, length(geometry::nearest_point(ring, plane, point) - point));
    }
    return least;
}

// Rays stop at every face, and nowhere else.
void check_rays(const Compiled& compiled, Random& random) {
    REQUIRE_MESSAGE(!compiled.failed, compiled.messages);
    // Along the edges of small faces, and where they are all but in one plane, rays name none.
    CHECK(share_without_a_face(compiled, 500) < 0.03);
    for (const dif::Surface& surface : compiled.level().surfaces) {
        const std::vector<Vec3> ring = compiled.ring_of(surface);
        const Vec3 middle = geometry::centre(ring), out = normalized(geometry::area_vector(ring)) * 8;
        const Vec3 slant = out + random_vector(random, 3);
        CHECK(first_hit(compiled, middle + slant, middle - slant));
    }
    const dif::Bounds& bounds = compiled.level().bounds;
    const Vec3 centre = Vec3{bounds.centre[0], bounds.centre[1], bounds.centre[2]} * 32;
    for (int i = 0; i < 100; ++i) {
        const Vec3 away = normalized(random_vector(random, 1)) * (bounds.radius * 64.0);
        const Vec3 aim = centre + random_vector(random, bounds.radius * 16.0);
        if (const auto hit = first_hit(compiled, aim + away, aim - away))
            CHECK(distance_to_surfaces(compiled, *hit) < 3);
    }
}

TEST_CASE("a mesh stays where it is, y up and at its own size unless it is told otherwise") {
    const std::string box = obj_box({1, 2, 3}, {2, 4, 6});
    const Compiled upright = compiled_mesh(box, "mesh-up", "y");
    CHECK(upright.messages == "");
    CHECK(upright.level().bounds.min == dif::Vec{1, -6, 2});
    CHECK(upright.level().bounds.max == dif::Vec{2, -3, 4});
    CHECK(compiled_mesh(box, "mesh-scale", "0.5").level().bounds.max == dif::Vec{1, 2, 3});
}

TEST_CASE("a closed mesh is solid throughout, but for its cavities") {
    const Compiled box = compiled_mesh(obj_box({0, 0, 0}, {8, 8, 8}));
    CHECK(box.level().surfaces.size() == 6);
    CHECK(box.level().null_surfaces.empty());
    CHECK(box.is_solid({128, 128, 128}));
    CHECK(box.zone_at({128, 128, 257}) == 0);

    const Compiled vault = compiled_mesh(obj_box({0, 0, 0}, {8, 8, 8}) + obj_box({2, 2, 2}, {6, 6, 6}, true));
    CHECK(vault.is_solid({32, 128, 128}));
    CHECK(vault.zone_at({128, 128, 128}) == 0);
    CHECK(vault.material_at({128, 128, 64}) == "stone");
}

TEST_CASE("a room that faces inwards is drawn, and has thin walls") {
    const Compiled room = compiled_mesh(obj_box({0, 0, 0}, {8, 8, 8}, true));
    CHECK(room.drawn_area() == doctest::Approx(6 * 256 * 256));
    CHECK(room.is_solid({128, 128, -0.25}));
    CHECK(room.zone_at({128, 128, 128}) == 0);
    CHECK(room.zone_at({128, 128, -2}) == 0);
    Random random(1);
    check_rays(room, random);
}

TEST_CASE("an open sheet is solid just behind itself, and has a hull") {
    const Compiled sheet = compiled_mesh(floor_sheet);
    CHECK(sheet.is_solid({64, 64, -0.25}));
    for (const Vec3& beside :
         {Vec3{64, 64, 0.25}, Vec3{64, 64, -1}, Vec3{129, 64, -0.25}, Vec3{64, -1, -0.25}})
        CHECK(!sheet.is_solid(beside));
    REQUIRE(sheet.level().collision.hulls.size() == 1);
    CHECK(sheet.level().collision.hulls[0].points.count == 8);
    CHECK(sheet.drawn_area() == doctest::Approx(128 * 128));
}

TEST_CASE("two sides come from the option, or from faces that lie back to back") {
    CHECK(compiled_mesh(floor_sheet, "two-sided", "true").material_at({64, 32, -0.5}) == "stone");
    const Compiled card =
        compiled_mesh(floor_sheet + "usemtl moss\n" + obj_face({{0, 0, 0}, {0, 4, 0}, {4, 4, 0}, {4, 0, 0}}));
    CHECK(card.level().surfaces.size() == 2);
    CHECK(card.material_at({64, 32, 0}) == "stone");
    CHECK(card.material_at({64, 32, -0.5}) == "moss");
}

TEST_CASE("triangles merge where plane and mapping agree, and keep their texture coordinates") {
    Random random(1);
    const auto mapped = [&](double fold) {
        return compiled_mesh(
            obj_box({20, 0, 0}, {21, 1, 1}).insert(0, grid(8, [&](int x, int y) {
                                                       const double at =
                                                           y + (y % 8 == 0 ? 0 : random.between(-0.3, 0.3));
                                                       return fmt::format(
                                                           "v {} {:.6f} {:.6f}\nvt {:.6f} {:.6f}\n", x, at,
                                                           x * 0.3, std::abs(x - fold) / 3, at / 7);
                                                   })));
    };
    CHECK(mapped(0).level().surfaces.size() == 6 + 1);
    const Compiled mirrored = mapped(3);
    CHECK(mirrored.level().surfaces.size() == 6 + 2);
    for (const float x : {1.0F, 7.0F}) {
        const dif::Vec point{x, 3.5F, x * 0.3F};
        const dif::Surface* surface = mirrored.surface_at(Vec3{point[0], point[1], point[2]} * 32);
        REQUIRE(surface != nullptr);
        const dif::Texgen& texgen = mirrored.level().texgens.at(surface->texgen);
        CHECK(dif::distance(texgen.u, point) == doctest::Approx(std::abs(x - 3) / 3).epsilon(1e-4));
        CHECK(dif::distance(texgen.v, point) == doctest::Approx(-0.5).epsilon(1e-4));
    }
}

TEST_CASE("a floor with a hole keeps the hole") {
    std::string text;
    for (int i = 0; i < 25; ++i) {
        const int row = i / 5;
        const double x = i % 5, y = row;
        if (i != 12) text += obj_face({{x, y, 0}, {x + 1, y, 0}, {x + 1, y + 1, 0}, {x, y + 1, 0}});
    }
    const Compiled floor = compiled_mesh(text);
    CHECK(floor.drawn_area() == doctest::Approx(24 * 32 * 32));
    CHECK(floor.level().surfaces.size() <= 6);
    CHECK(!first_hit(floor, {80, 80, 32}, {80, 80, -32}));
}

TEST_CASE("slivers, copies and edges of three faces need no message; turned faces get one") {
    const Compiled odd = compiled_mesh(
        floor_sheet + floor_sheet + obj_face({{0, 0, 0}, {4, 0, 0}, {2, 0, 0}}) +
        obj_face({{0, 0, 0}, {4, 0, 0}, {2, 0, 1}}) + obj_face({{0, 0, 0}, {4, 0, 0}, {2, 0, -1}}) +
        obj_face({{9, 0, 0}, {19, 0, 0}, {19, 0.00001, 0}}));
    CHECK(odd.messages == "");
    CHECK(odd.drawn_area() == doctest::Approx(20 * 32 * 32));
    CHECK(compiled_mesh(floor_sheet + obj_face({{0, 0, 0}, {4, 0, 0}, {2, -1, 0}}))
              .says("a.obj:10: warning: at 1 edge the faces on either side face opposite ways"));
    CHECK(compiled_mesh(floor_sheet, "mesh-scale", "0.0001").says("raise mesh-scale"));
    CHECK(compiled_mesh(floor_sheet, "mesh-scale", "100000").says("lower mesh-scale"));
}

TEST_CASE("rays can trust hills, halls and heaps of crossing faces") {
    for (std::uint64_t seed = 1; seed <= seed_count(2); ++seed) {
        CAPTURE(seed);
        Random random(seed);
        for (const double height : {0.03, 1.0}) {
            const std::string hills = grid(8, [&](int x, int y) {
                return fmt::format("v {} {} {:.6f}\n", 2 * x, 2 * y, random.between(0, height));
            });
            check_rays(compiled_mesh(hills), random);
        }
        std::string heap;
        const auto point = [&] {
            return Point{random.between(0, 9), random.between(0, 9), random.between(0, 9)};
        };
        for (int i = 0; i < 20; ++i) heap += obj_face({point(), point(), point()});
        for (int i = 0; i < 4; ++i) {
            const Point low = point();
            heap += obj_box(low, {low[0] + 3, low[1] + 2, low[2] + 1});
        }
        check_rays(compiled_mesh(heap), random);
    }
    Random random(1);
    check_rays(compiled_mesh(obj_halls(1)), random);
}

}  // namespace
}  // namespace difbuild::test
