// A map must compile as well when it is turned and moved as it does on the grid.
#include <fmt/core.h>

#include <sstream>

#include "formats/dif/queries.h"
#include "rays.h"
#include "seeds.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

// Moves the points of every face, and saves them to six decimals.
std::string turned(const std::string& map, const std::array<Vec3, 3>& axes, const Vec3& shift) {
    std::string result;
    std::size_t done = 0;
    for (std::size_t open = map.find("( "); open != std::string::npos; open = map.find("( ", done)) {
        const std::size_t close = map.find(')', open);
        Vec3 p;
        std::istringstream(map.substr(open + 1, close - open - 1)) >> p.x >> p.y >> p.z;
        p = axes[0] * p.x + axes[1] * p.y + axes[2] * p.z + shift;
        result += fmt::format("{}( {:.6f} {:.6f} {:.6f} ", map.substr(done, open - done), p.x, p.y, p.z);
        done = close;
    }
    return result + map.substr(done);
}

// The greatest share of a surface that its fan mask keeps from collision.
double worst_fan_loss(const Compiled& compiled) {
    double worst = 0;
    for (const dif::Surface& surface : compiled.level().surfaces) {
        dif::Surface unmasked = surface;
        unmasked.fan_mask = ~0U;
        const double whole = geometry::area(compiled.ring_of(unmasked));
        if (whole > 1) worst = std::max(worst, 1 - geometry::area(compiled.ring_of(surface)) / whole);
    }
    return worst;
}

Overrides geometry_alone() {
    Overrides choices;
    choices.options["sealed-rooms"] = "keep";
    return choices;
}

TEST_CASE("a turned and shifted map keeps its area and its zones, and rays name its faces") {
    for (const char* name : {"houses/inn/inn_0.map", "houses/bakery.map", "mill/mill.map"}) {
        const std::string map =
            read_file(source_path(std::string("examples/village/data/interiors/village/") + name));
        const Compiled upright(map, geometry_alone());
        for (std::uint64_t seed = 1; seed <= seed_count(2); ++seed) {
            INFO(std::string(name), ", seed ", seed);
            Random random(seed);
            const std::array<Vec3, 3> axes = random_axes(random);
            const Compiled compiled(turned(map, axes, random_vector(random, seed % 2 == 0 ? 100'000 : 1000)),
                                    geometry_alone());
            REQUIRE(!compiled.failed);
            CHECK(compiled.drawn_area() == doctest::Approx(upright.drawn_area()).epsilon(1e-3));
            CHECK(compiled.level().zoning.zones.size() == upright.level().zoning.zones.size());
            CHECK(worst_fan_loss(compiled) < 0.02);
            CHECK(share_without_a_face(compiled, 4000) < 0.02);
        }
    }
}

TEST_CASE("a sliver collides wherever it is drawn, though its neighbours' corners bend its edge") {
    const Compiled compiled(
        world(box_text({0, 0, 0}, {256, 0.03, 16}) + box_text({64, 0.045, 0}, {192, 64, 16})));
    CHECK(worst_fan_loss(compiled) < 0.02);
}

}  // namespace
}  // namespace difbuild::test
