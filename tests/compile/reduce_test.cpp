#include <doctest/doctest.h>

#include "base/data/random.h"
#include "base/threads/parallel.h"
#include "compile/reduce/silhouette.h"
#include "compile/reduce/simplify.h"

using namespace difbuild;
using namespace difbuild::compile::reduce;

namespace {

// Each side is cut into `cuts` x `cuts` squares.
void add_box(std::vector<Facet>& facets, const Box& box, int cuts = 1, std::uint32_t face = 0) {
    for (int axis = 0; axis < 3; ++axis) {
        const int u = (axis + 1) % 3, v = (axis + 2) % 3;
        for (const double sign : {-1.0, 1.0}) {
            const Plane plane =
                Plane::through(sign > 0 ? box.max : box.min, geometry::unit_axis(axis) * sign);
            for (int i = 0; i < cuts * cuts; ++i) {
                const int column = i % cuts, row = i / cuts;
                Box cell = box;
                cell.min[u] += box.size()[u] * column / cuts;
                cell.min[v] += box.size()[v] * row / cuts;
                cell.max = cell.min + box.size() / cuts;
                const auto ring = geometry::Winding::on(plane, cell);
                facets.push_back({{ring.begin(), ring.end()}, plane, face});
            }
        }
    }
}

std::vector<Facet> town(std::uint64_t seed) {
    Random random(seed);
    std::vector<Facet> facets;
    for (std::uint32_t i = 0; i < 9; ++i) {
        const std::uint32_t column = i % 3, row = i / 3;
        const Vec3 corner{column * 100.0, row * 100.0, 0};
        add_box(facets, {corner, corner + Vec3{random.between(20, 95), 95, random.between(20, 200)}}, 2, i);
    }
    return facets;
}

}  // namespace

TEST_CASE("silhouettes overlap by the share of their area") {
    std::vector<Facet> whole, half;
    add_box(whole, {{-50, -50, -50}, {50, 50, 50}});
    add_box(half, {{-25, -25, -25}, {25, 25, 25}});
    CHECK(silhouette_overlap(whole, whole, 60) == 1);
    CHECK(silhouette_overlap(whole, half, 60) == doctest::Approx(0.25).epsilon(0.02));
    CHECK(silhouette_overlap(whole, {}, 60) == 0);
}

TEST_CASE("the pieces of a wall are joined, and what is hidden or tiny goes") {
    std::vector<Facet> facets;
    add_box(facets, {{0, 0, 0}, {256, 256, 128}}, 4, 1);
    add_box(facets, {{20, 20, 20}, {230, 230, 100}}, 1, 2);
    add_box(facets, {{100, 100, 128}, {104, 104, 132}}, 1, 3);
    const std::vector<Facet> reduced = simplify(facets, 6);
    REQUIRE(reduced.size() == 6);
    for (const Facet& facet : reduced) CHECK(facet.face == 1);
    CHECK(silhouette_overlap(facets, reduced, 40) > 0.99);
}

TEST_CASE("a reduced level keeps to its budget, never flickers, and is the same on any number of threads") {
    for (const std::size_t budget : {1, 30, 90}) {
        const std::vector<Facet> facets = town(budget);
        std::vector<Facet> reduced, alone;
        with_threads(4, [&] { reduced = simplify(facets, budget); });
        with_threads(1, [&] { alone = simplify(facets, budget); });
        CHECK(reduced.size() <= budget);
        REQUIRE(reduced.size() == alone.size());
        for (std::size_t i = 0; i < reduced.size(); ++i) {
            CHECK(reduced[i].ring == alone[i].ring);
            CHECK(dot(geometry::area_vector(reduced[i].ring), reduced[i].plane.normal) > 0);
            for (std::size_t j = 0; j < i; ++j) CHECK_FALSE(overlap_in_plane(reduced[i], reduced[j]));
        }
        if (budget >= 30) CHECK(silhouette_overlap(facets, reduced, 40) > 0.9);
    }
}
