// Generated levels of detail.
#include "compile/reduce/reduce.h"

#include <set>

#include "base/data/serial.h"
#include "base/threads/parallel.h"
#include "compile/reduce/level.h"
#include "compile/reduce/silhouette.h"
#include "compile/sets.h"
#include "compiled.h"
#include "seeds.h"

namespace difbuild::test {
namespace {

using namespace compile;
using reduce::Facet;

struct Level {
    explicit Level(const std::string& map) {
        Diagnostics diagnostics;
        model = parse(map, {}, diagnostics).world;
        surfaces = build_surfaces(model.solids, build_bsp(model.solids, {}, diagnostics), model.shading);
        REQUIRE_FALSE(diagnostics.failed());
        facets = reduce::facets_of(model.solids, surfaces);
    }
    Reduced at(double share) const { return reduce_level(model.solids, model.shading, surfaces, share); }

    Model model;
    Surfaces surfaces;
    std::vector<Facet> facets;
};

std::vector<Facet> facets_of(const Reduced& level) {
    return reduce::facets_of(level.solids, level.surfaces);
}

// Towers in a row, each with a mast, and a lamp that hangs from an arm of that.
std::string towers(std::uint64_t seed, int count) {
    Random random(seed);
    std::string brushes = box_text({-16, -16, -8}, {count * 100.0, 116, 0});
    for (int i = 0; i < count; ++i) {
        const double x = i * 100.0, width = 20.0 + static_cast<double>(random.below(70));
        const double top = 20.0 + static_cast<double>(random.below(180));
        brushes += box_text({x, 0, 0}, {x + width, 90, top}) +
                   box_text({x + 4, 4, top}, {x + 6, 6, top + 90}) +
                   box_text({x + 4, 6, top + 88}, {x + 6, 60, top + 90}) +
                   box_text({x - 10, 40, top + 60}, {x + 20, 70, top + 88});
    }
    return world(brushes);
}

// Whether the first polygon that the ray meets shows it its back, which the game would not draw.
bool looks_through_a_crack(std::span<const Facet> facets, const Vec3& from, const Vec3& way) {
    double front = Box::far, back = Box::far;
    for (const Facet& facet : facets) {
        const double slope = dot(facet.plane.normal, way), along = -facet.plane.distance(from) / slope;
        const Vec3 point = from + way * along;
        if (!(along > 0) || length(geometry::nearest_point(facet.ring, facet.plane, point) - point) > 1e-6)
            continue;
        double& nearest = slope < 0 ? front : back;
        nearest = std::min(nearest, along);
    }
    return back < front - 1e-6;
}

std::size_t count_groups(const Reduced& level) {
    const std::vector<reduce::Lump> lumps = reduce::lumps_of(level.solids, level.surfaces);
    Sets groups(lumps.size());
    std::set<std::uint32_t> leaders;
    for (std::uint32_t i = 0; i < lumps.size(); ++i) {
        for (std::uint32_t k = 0; k < i; ++k) {
            if (lumps[i].touches(lumps[k], 0.1)) groups.join(i, k);
        }
    }
    for (std::uint32_t i = 0; i < lumps.size(); ++i) leaders.insert(groups.of(i));
    return leaders.size();
}

TEST_CASE("silhouettes overlap by the share of their area") {
    const std::vector<Facet> whole = Level(world(box_text({-50, -50, -50}, {50, 50, 50}))).facets;
    const std::vector<Facet> half = Level(world(box_text({-25, -25, -25}, {25, 25, 25}))).facets;
    CHECK(reduce::silhouette_overlap(whole, whole, 60) == 1);
    CHECK(reduce::silhouette_overlap(whole, half, 60) == doctest::Approx(0.25).epsilon(0.02));
    CHECK(reduce::silhouette_overlap(whole, {}, 60) == 0);
}

TEST_CASE("the walls of a room become one solid, and what is hidden or tiny goes") {
    const Level room(world(room_text({0, 0, 0}, {256, 256, 128}, true) +
                           box_text({99, 99, 0}, {140, 140, 40}) +
                           box_text({100, 100, 144}, {104, 104, 148})));
    const std::vector<Facet> reduced = facets_of(room.at(0.001));
    CHECK(reduced.size() == 6);
    CHECK(reduce::silhouette_overlap(room.facets, reduced, 40) > 0.98);
}

TEST_CASE("at any share, a generated level keeps to it, and has no crack and no floating part") {
    for (std::uint64_t seed = 0; seed < seed_count(1); ++seed) {
        const Level finest(towers(seed, 4));
        const Box box = reduce::bounds_of(finest.facets);
        Random random(seed);
        for (const double share : {0.6, 0.25, 0.001}) {
            INFO("seed ", seed, ", share ", share);
            const Reduced level = finest.at(share);
            const std::vector<Facet> facets = facets_of(level);
            CHECK(facets.size() <= std::max(6.0, share * static_cast<double>(finest.facets.size())));
            CHECK(count_groups(level) == 1);
            int cracks = 0;
            for (int ray = 0; ray < 1000; ++ray) {
                const Vec3 way = normalized(random_vector(random, 1));
                const Vec3 aim = box.centre() + random_vector(random, length(box.size()) / 4);
                cracks += looks_through_a_crack(facets, aim - way * (2 * length(box.size())), way) ? 1 : 0;
            }
            CHECK(cracks == 0);
            if (share > 0.5) CHECK(reduce::silhouette_overlap(finest.facets, facets, 40) > 0.9);
        }
    }
}

TEST_CASE("a level that is too large for one lightmap still comes down to a box") {
    const Level plain(world(box_text({0, 0, 0}, {20000, 20000, 64}) + box_text({0, 0, 64}, {64, 64, 99})));
    CHECK(facets_of(plain.at(0.001)).size() <= 6);
}

TEST_CASE("a generated level is the same on any number of threads") {
    const Level finest(towers(7, 2));
    Bytes shared, alone;
    with_threads(4, [&] { shared = encode(finest.at(0.4)); });
    with_threads(1, [&] { alone = encode(finest.at(0.4)); });
    CHECK((shared == alone));
}

TEST_CASE("auto-lods makes ever coarser levels, and draws them sooner if a larger error is allowed") {
    const auto with_error = [](const char* pixels) {
        const Compiled compiled(towers(1, 3), {.options = {{"auto-lods", "true"}, {"lod-error", pixels}}});
        CHECK(compiled.messages == "");
        const std::vector<dif::Interior>& levels = compiled.file.levels;
        REQUIRE(levels.size() >= 2);
        for (std::size_t i = 1; i < levels.size(); ++i) {
            CHECK(2 * levels[i].surfaces.size() < levels[i - 1].surfaces.size());
            CHECK(levels[i].min_pixels < levels[i - 1].min_pixels);
            CHECK(levels[i].bounds.radius >= levels[0].bounds.radius);
        }
        CHECK(levels.back().min_pixels == 0);
        return levels[0].min_pixels;
    };
    CHECK(with_error("2") == doctest::Approx(2 * with_error("1")).epsilon(0.1));
}

TEST_CASE("auto-lods leaves a designer's own levels alone, and a map that cannot be made simpler") {
    const Overrides automatic{.options = {{"auto-lods", "true"}}};
    CHECK(Compiled({towers(1, 3), towers(1, 2)}, automatic).file.levels.size() == 2);
    CHECK(Compiled(world(box_text({0, 0, 0}, {64, 64, 64})), automatic).file.levels.size() == 1);
}

}  // namespace
}  // namespace difbuild::test
