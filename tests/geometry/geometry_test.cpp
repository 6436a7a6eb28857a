#include <doctest/doctest.h>

#include "base/data/random.h"
#include "geometry/box_tree.h"
#include "geometry/polyhedron.h"
#include "geometry/weld.h"

namespace difbuild::geometry {
namespace {

std::vector<Plane> cube(double half) {
    std::vector<Plane> planes;
    for (int axis = 0; axis < 3; ++axis) {
        planes.push_back({unit_axis(axis), -half});
        planes.push_back({-unit_axis(axis), -half});
    }
    return planes;
}

TEST_CASE("a solid's faces run clockwise, and a needless or repeated plane has none") {
    std::vector<Plane> planes = cube(8);
    planes.push_back(Plane::through({8, 8, 0}, normalized({1, 1, 0})));
    planes.push_back(planes[0]);
    const Polyhedron solid = polyhedron_from(planes);
    CHECK(solid.fault == Polyhedron::Fault::none);
    for (std::size_t i = 0; i < 6; ++i) CHECK(area_vector(solid.face(i)) == planes[i].normal * 256);
    CHECK(solid.face(6).empty());
    CHECK(solid.face(7).empty());
}

TEST_CASE("planes that enclose nothing, or too much, are told apart") {
    CHECK(polyhedron_from(cube(-8)).fault == Polyhedron::Fault::empty);
    std::vector<Plane> planes = cube(8);
    planes.pop_back();
    CHECK(polyhedron_from(planes).fault == Polyhedron::Fault::open);
}

TEST_CASE("a split loses no area") {
    Random random(2);
    const Winding square = Winding::on({{0, 0, 1}, 0}, Box{{}, {}}.grown(10));
    for (int i = 0; i < 100; ++i) {
        const Plane plane{normalized({random.between(-1, 1), random.between(-1, 1), 0}),
                          random.between(-9, 9)};
        Winding front, back;
        split(square, plane, 1e-6, front, back);
        CHECK(area(front) + area(back) == doctest::Approx(400));
        CHECK(classify(front, plane, 1e-6) == Lies::front);
    }
}

TEST_CASE("planes weld by where their faces are, not by their constants") {
    PlaneWelder welder({}, 4);
    const auto add = [&](const Vec3& point, const Vec3& normal) {
        const Plane plane = Plane::through(point, normalized(normal));
        return welder.add(plane, Winding::on(plane, Box{point, point}.grown(32)));
    };
    const Vec3 far{90000, 0, 0};
    const PlaneId flat = add(far, {0, 0, 1});
    CHECK(add(far, {1e-4, 0, 1}) == flat);
    CHECK(add(far, {0, 1e-4, -1}) == opposite(flat));
    CHECK(add({}, {0.05, 0, 1}) != flat);
}

TEST_CASE("the box tree finds just what a plain search finds") {
    Random random(3);
    const auto any_box = [&] {
        const Vec3 centre{random.between(0, 100), random.between(0, 100), random.between(0, 100)};
        return Box{centre, centre}.grown(random.between(0, 12));
    };
    std::vector<Box> boxes(300);
    std::generate(boxes.begin(), boxes.end(), any_box);
    const BoxTree tree(boxes);
    for (int i = 0; i < 50; ++i) {
        const Box query = any_box();
        long found = 0;
        tree.each(query, [&](std::uint32_t) { ++found; });
        CHECK(found ==
              std::count_if(boxes.begin(), boxes.end(), [&](const Box& box) { return box.overlaps(query); }));
    }
}

}  // namespace
}  // namespace difbuild::geometry
