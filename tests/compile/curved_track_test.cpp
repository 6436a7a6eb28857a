// Marble track is built of many thin prisms that meet in shallow creases. Rays must still name its faces.
#include <numbers>

#include "rays.h"
#include "seeds.h"

namespace difbuild::test {
namespace {

using geometry::Plane;

enum class Shape : std::uint8_t { helix, banked_turn, swell, dip, half_pipe };

// The point of a track's top so many steps along it and across it.
using Top = std::function<Vec3(int along, int across)>;
constexpr int steps_along = 16;
constexpr int steps_across = 3;

Top random_top(Shape shape, Random& random) {
    const double step = random.between(24, 96), lane = random.between(32, 160);
    const double radius = random.between(256, 1024), rise = random.between(0.5, 8),
                 bank = random.between(0.01, 0.15);
    return [=](int along, int across) -> Vec3 {
        const double x = along * step, y = across * lane, angle = x / radius;
        const double from_middle = along - steps_along / 2.0, from_centre = across - steps_across / 2.0;
        const auto turning = [&](double z) {
            return Vec3{(radius + y) * std::cos(angle), (radius + y) * std::sin(angle), z};
        };
        switch (shape) {
            case Shape::helix: return turning(along * rise);
            case Shape::banked_turn:
                return turning(bank * y * across * std::sin(std::numbers::pi * along / steps_along));
            case Shape::swell: return {x, y, 2 * rise * std::sin(along * 0.4) * std::cos(across * 0.5)};
            case Shape::dip:
                return {x, y, rise / 8 * (from_middle * from_middle + from_centre * from_centre)};
            case Shape::half_pipe: break;
        }
        return {8 * step * std::sin(from_middle / 8), y,
                across * rise - 8 * step * std::cos(from_middle / 8)};
    };
}

// The smallest convex brush around the points, as an editor's vertex tool makes it.
std::string hull_text(const std::vector<Vec3>& points) {
    const auto saved = [](const Vec3& p) { return Point{p.x, p.y, p.z}; };
    std::string text = "{\n";
    std::vector<Vec3> normals;
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = a + 1; b < points.size(); ++b) {
            for (std::size_t c = a + 1; c < points.size(); ++c) {
                const auto plane = Plane::through(points[a], points[b], points[c]);
                if (!plane || classify(points, *plane, 1e-6) != geometry::Lies::back) continue;
                const auto is_same = [&](const Vec3& normal) {
                    return length(normal - plane->normal) < 1e-7;
                };
                if (std::any_of(normals.begin(), normals.end(), is_same)) continue;
                normals.push_back(plane->normal);
                text += face_text(saved(points[a]), saved(points[b]), saved(points[c]));
            }
        }
    }
    return text + "}\n";
}

// Each step is two prisms, or else one brush with a crease of its own across its top.
std::string track_text(const Top& top, double thickness, const Vec3& shift, bool prisms) {
    const auto under = [&](std::initializer_list<std::pair<int, int>> corners) {
        std::vector<Vec3> points;
        for (const auto& [along, across] : corners) {
            Vec3 point = top(along, across) + shift;
            // Editors save few decimals.
            for (int axis = 0; axis < 3; ++axis) point[axis] = std::round(point[axis] * 1000) / 1000;
            points.insert(points.end(), {point, point - Vec3{0, 0, thickness}});
        }
        return hull_text(points);
    };
    std::string text;
    for (int i = 0; i < steps_along; ++i) {
        for (int k = 0; k < steps_across; ++k) {
            text += prisms ? under({{i, k}, {i + 1, k}, {i + 1, k + 1}}) +
                                 under({{i, k}, {i + 1, k + 1}, {i, k + 1}})
                           : under({{i, k}, {i + 1, k}, {i + 1, k + 1}, {i, k + 1}});
        }
    }
    return text;
}

TEST_CASE("a ray names the face that it hits on curved track, however far from the origin") {
    for (std::uint64_t seed = 1; seed <= seed_count(4); ++seed) {
        for (const Shape shape :
             {Shape::helix, Shape::banked_turn, Shape::swell, Shape::dip, Shape::half_pipe}) {
            INFO("seed ", seed, ", shape ", static_cast<int>(shape));
            Random random(seed * 8 + static_cast<int>(shape));
            const Top top = random_top(shape, random);
            const Vec3 shift = random_vector(random, seed % 2 == 0 ? 100'000 : 0);
            const std::string track = track_text(top, 2 << random.below(4), shift, seed % 4 != 3);
            const Compiled compiled(seed % 3 == 0 ? world("") + entity_text("detail", {}, track)
                                                  : world(track));
            REQUIRE(compiled.messages == "");
            CHECK(share_without_a_face(compiled) < 0.02);
        }
    }
}

TEST_CASE("the exhaustive search for a small tree gives up no face of a curve for it") {
    Random random(1);
    Overrides choices;
    choices.options["exhaustive-bsp"] = "true";
    CHECK(share_without_a_face(
              Compiled(world(track_text(random_top(Shape::swell, random), 16, {}, true)), choices)) < 0.02);
}

}  // namespace
}  // namespace difbuild::test
