// What must hold of any set of brushes.
#include <fmt/core.h>

#include "compiled.h"
#include "geometry/polyhedron.h"
#include "geometry/tolerance.h"
#include "seeds.h"

namespace difbuild::test {
namespace {

using geometry::Plane;

enum class Kind : std::uint8_t { on_grid, off_grid, turned, wedges, nearly_coplanar };

std::vector<Plane> random_brush(Random& random, Kind kind) {
    const bool snapped = kind == Kind::on_grid || kind == Kind::nearly_coplanar;
    const auto snap = [&](double value) { return snapped ? 16 * std::round(value / 16) : value; };
    const Vec3 offset = random_vector(random, 64), centre{snap(offset.x), snap(offset.y), snap(offset.z)};
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (kind == Kind::turned || kind == Kind::wedges) {
        axes[0] = normalized(random_vector(random, 1));
        axes[1] = geometry::perpendicular(axes[0]);
        axes[2] = cross(axes[0], axes[1]);
    }
    std::vector<Plane> planes;
    for (const Vec3& axis : axes) {
        for (const double sign : {-1.0, 1.0}) {
            // From well within the tolerance of welding to well past it.
            const double wobble = kind == Kind::nearly_coplanar ? std::pow(10, random.between(-6, -2)) : 0;
            planes.push_back(Plane::through(centre + axis * (sign * snap(random.between(12, 56))),
                                            normalized(axis * sign + random_vector(random, wobble))));
        }
    }
    if (kind == Kind::wedges) {
        planes.push_back(Plane::through(centre + axes[0] * 0.25, normalized(axes[0] + axes[1] * 0.02)));
        planes.push_back(Plane::through(centre - axes[0] * 0.25, -axes[0]));
    }
    // Often redundant.
    if (kind == Kind::turned)
        planes.push_back(Plane::through(centre + normalized(offset) * 50, normalized(offset)));
    return planes;
}

struct Heap {
    Heap(std::uint64_t seed, Kind kind) {
        Random random(seed);
        for (int i = 0; i < 8; ++i) brushes.push_back(random_brush(random, kind));
    }

    std::string text(const Vec3& shift = {}) const {
        const auto point = [&](const Vec3& p) { return Point{p.x + shift.x, p.y + shift.y, p.z + shift.z}; };
        std::string result;
        for (const auto& planes : brushes) {
            result += "{\n";
            for (const Plane& plane : planes) {
                const Vec3 foot = plane.normal * -plane.d,
                           across = geometry::perpendicular(plane.normal) * 64;
                result +=
                    face_text(point(foot + across), point(foot), point(foot + cross(plane.normal, across)));
            }
            result += "}\n";
        }
        return result;
    }

    // Negative inside some brush.
    double depth(const Vec3& point) const {
        double least = geometry::Box::far;
        for (const auto& planes : brushes) {
            double most = -geometry::Box::far;
            for (const Plane& plane : planes) most = std::max(most, plane.distance(point));
            least = std::min(least, most);
        }
        return least;
    }

    std::vector<std::vector<Plane>> brushes;
};

void each_heap(const std::function<void(const Heap&, Kind)>& check) {
    for (std::uint64_t seed = 1; seed <= seed_count(6); ++seed) {
        for (const Kind kind :
             {Kind::on_grid, Kind::off_grid, Kind::turned, Kind::wedges, Kind::nearly_coplanar}) {
            INFO("seed ", seed, ", kind ", static_cast<int>(kind));
            check(Heap(seed, kind), kind);
        }
    }
    // Cases too rare for the usual seeds: the end of a wedge thinner than the welding distance, and pieces
    // that meet in a slit.
    for (const auto& rare : {std::pair(78, Kind::wedges), std::pair(252, Kind::wedges),
                             std::pair(209, Kind::nearly_coplanar), std::pair(296, Kind::nearly_coplanar)}) {
        const int seed = rare.first;
        const Kind kind = rare.second;
        INFO("seed ", seed, ", kind ", static_cast<int>(kind));
        check(Heap(seed, kind), kind);
    }
}

Overrides keeping_rooms() {
    Overrides choices;
    choices.options["sealed-rooms"] = "keep";
    return choices;
}

TEST_CASE("solid in the BSP is inside some brush, and every exposed point of a face is drawn") {
    each_heap([](const Heap& heap, Kind) {
        const Compiled compiled(world(heap.text()), keeping_rooms());
        REQUIRE(compiled.messages == "");
        Random random(7);
        int wrong = 0, undrawn = 0;
        const auto probe = [&](const Vec3& point) {
            wrong +=
                std::abs(heap.depth(point)) > 0.05 && compiled.is_solid(point) != (heap.depth(point) < 0);
        };
        for (int i = 0; i < 200; ++i) probe(random_vector(random, 128));
        for (const auto& planes : heap.brushes) {
            const geometry::Polyhedron solid = geometry::polyhedron_from(planes);
            for (std::size_t k = 0; k < planes.size(); ++k) {
                if (solid.face(k).empty()) continue;
                const Vec3 middle = geometry::centre(solid.face(k));
                const Vec3 point = middle + (solid.face(k)[0] - middle) * random.between(0, 1);
                for (const double step : {-0.1, 0.1}) probe(point + planes[k].normal * step);
                undrawn += heap.depth(point + planes[k].normal * 0.2) > 0.199 &&
                           compiled.surface_at(point) == nullptr;
            }
        }
        CHECK(wrong == 0);
        CHECK(undrawn == 0);
    });
}

TEST_CASE("the surface is closed") {
    each_heap([](const Heap& heap, Kind kind) {
        const std::vector<Compiled::Edge> open = Compiled(world(heap.text()), keeping_rooms()).open_edges();
        if (kind == Kind::on_grid) CHECK(open.empty());
        // Where corners crowd within the welding distance, rims may differ, but by less than a crack's width.
        double widest = 0;
        for (const Compiled::Edge& edge : open) {
            double gap = geometry::Box::far;
            const Vec3 middle = geometry::centre(edge);
            for (const Compiled::Edge& other : open) {
                if (&other != &edge)
                    gap = std::min(gap,
                                   length(geometry::nearest_on_segment(other[0], other[1], middle) - middle));
            }
            widest = std::max(widest, gap);
        }
        CHECK(widest < geometry::tolerance::crack);
    });
}

TEST_CASE("moving a map by whole lumels changes neither its area nor its lighting") {
    const Vec3 shift{32 * 1000, -32 * 701, 32 * 303};
    each_heap([&](const Heap& heap, Kind kind) {
        if (kind == Kind::off_grid) return;
        const auto compile = [&](const Vec3& by) {
            const std::string origin = fmt::format("{} {} {}", 21 + by.x, 33 + by.y, 150 + by.z);
            return Compiled(
                world(heap.text(by)) + entity_text("light_omni", {"origin", origin, "falloff2", "300"}),
                keeping_rooms());
        };
        const Compiled here = compile({}), there = compile(shift);
        CHECK(there.drawn_area() == doctest::Approx(here.drawn_area()).epsilon(1e-4));
        int compared = 0, difference = 0;
        for (std::size_t i = 0; i < here.level().surfaces.size() && compared < 8; ++i) {
            const std::vector<Vec3> ring = here.ring_of(here.level().surfaces[i]);
            if (geometry::width(ring) < 4 || geometry::area_vector(ring).z <= 0) continue;
            const Vec3 point = geometry::centre(ring) * 0.9317 + ring[0] * 0.0512 + ring[1] * 0.0171;
            difference += std::abs(here.light_at(point) - there.light_at(point + shift));
            ++compared;
        }
        CHECK(compared > 0);
        CHECK(difference <= compared);
    });
}

}  // namespace
}  // namespace difbuild::test
