#include "assets/decompile/hulls.h"

#include "formats/dif/queries.h"
#include "formats/map/map.h"
#include "geometry/box_tree.h"

namespace difbuild::decompile {
namespace {

// Where planes meet at a shallow angle, rounding them moves a corner much farther than `slack`.
constexpr double corner_slack = 1;
// The original compiler takes no brush with more.
constexpr std::size_t most_dropped_planes = 64;
// The most points that a convex hull is sought around.
constexpr std::size_t most_points = 64;

// A hull does not say how many planes it has, but they end where those of another start.
std::vector<std::span<const dif::PlaneRef>> plane_runs(const dif::HullSet& set) {
    std::vector<std::size_t> starts{set.planes.size()};
    for (const dif::Hull& hull : set.hulls) starts.push_back(hull.plane_start);
    std::sort(starts.begin(), starts.end());
    std::vector<std::span<const dif::PlaneRef>> runs;
    for (const dif::Hull& hull : set.hulls) {
        runs.emplace_back();
        if (hull.plane_start >= set.planes.size()) continue;
        const std::size_t count = *std::ranges::upper_bound(starts, hull.plane_start) - hull.plane_start;
        runs.back() =
            std::span(set.planes).subspan(hull.plane_start, std::min(count, map::max_faces_per_brush));
    }
    return runs;
}

std::optional<Plane> plane_at(const dif::Interior& interior, dif::PlaneRef plane) {
    const std::size_t index = plane & ~dif::plane_flip;
    return index < interior.planes.size() ? to_map(dif::plane_of(interior, plane)) : std::nullopt;
}

bool fills(const Solid& solid, const Box& box) {
    return length(solid.shape.box.min - box.min) < 2 * corner_slack &&
           length(solid.shape.box.max - box.max) < 2 * corner_slack;
}

std::optional<Solid> solid_within(std::span<const dif::PlaneRef> run, Ring points,
                                  const dif::Interior& interior, Effort& effort) {
    std::vector<Plane> planes;
    for (const dif::PlaneRef stored : run) {
        const std::optional<Plane> plane = plane_at(interior, stored);
        if (!plane || classify(points, *plane, corner_slack) == Lies::across) return std::nullopt;
        planes.push_back(*plane);
    }
    std::optional<Solid> solid = solid_from(planes, effort);
    if (!solid) return std::nullopt;
    effort.spend(solid->shape.corners.size() * points.size() / 8);
    const auto is_stored = [&](const Vec3& corner) {
        return std::ranges::any_of(points,
                                   [&](const Vec3& point) { return length(point - corner) < corner_slack; });
    };
    return std::ranges::all_of(solid->shape.corners, is_stored) ? solid : std::nullopt;
}

// Their convex hull. A brush has few corners, so every three of them are tried, and the widest three of a
// face stand for it.
std::optional<Solid> solid_around(Ring points, Effort& effort) {
    if (points.size() > most_points || !std::ranges::all_of(points, is_in_world)) return std::nullopt;
    struct Support {
        std::array<Vec3, 3> corners;
        Plane plane;
    };
    std::vector<Support> supports;
    for (std::size_t a = 0; a < points.size(); ++a) {
        effort.spend(a * a * points.size() / 8);
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const std::array corners{points[a], points[b], points[c]};
                const std::optional<Plane> plane = Plane::through(points[a], points[b], points[c]);
                if (!plane || geometry::width(corners) < sliver) continue;
                const Lies lies = classify(points, *plane, slack);
                if (lies == Lies::on) return std::nullopt;
                if (lies != Lies::across)
                    supports.push_back({corners, lies == Lies::back ? *plane : plane->flipped()});
            }
        }
    }
    std::ranges::stable_sort(supports, {}, [](const Support& one) { return -geometry::area(one.corners); });
    std::vector<Plane> planes;
    for (const Support& support : supports) {
        effort.spend(planes.size());
        const auto holds_it = [&](const Plane& plane) {
            return classify(support.corners, plane, slack) == Lies::on;
        };
        if (std::ranges::none_of(planes, holds_it)) planes.push_back(support.plane);
    }
    return solid_from(planes, effort);
}

// Mesh converters make a hull of any few triangles that are near each other, and the space between those is
// no brush: they lie inside it, or the BSP has it open.
bool is_brush(const Solid& solid, const Skin& skin, Effort& effort) {
    bool is_drawn = false;
    for (const dif::SurfaceRef surface : solid.listed) {
        const Polygon& polygon = skin.polygons()[skin.index_of(surface)];
        if (polygon.ring.empty()) continue;
        effort.spend(solid.planes.size());
        is_drawn = is_drawn || polygon.is_drawn();
        if (classify(solid.shape.corners, polygon.plane, corner_slack) != Lies::back) return false;
    }
    return !is_drawn || (skin.leaf_at(solid.centre()) & dif::solid_bit) != 0;
}

}  // namespace

std::vector<std::optional<Solid>> hull_solids(const dif::Interior& interior, const Skin& skin,
                                              Effort& effort) {
    const dif::HullSet& set = interior.collision;
    const auto runs = plane_runs(set);
    std::vector<std::optional<Solid>> solids;
    for (std::size_t i = 0; i < set.hulls.size(); ++i) {
        const dif::Hull& hull = set.hulls[i];
        effort.spend((hull.points.count + 1) * (runs[i].size() + 1) + hull.surfaces.count);
        std::vector<Vec3> points(hull.points.count);
        for (std::uint32_t k = 0; k < hull.points.count; ++k)
            points[k] = to_map(interior.points[set.points[hull.points.start + k]]);
        std::optional<Solid>& solid = solids.emplace_back(solid_within(runs[i], points, interior, effort));
        const bool has_true_planes = solid.has_value();
        if (!has_true_planes) solid = solid_around(points, effort);
        if (!solid) continue;
        for (std::uint32_t k = 0; k < hull.surfaces.count; ++k)
            solid->listed.push_back(set.surfaces[hull.surfaces.start + k]);
        if (!has_true_planes && !is_brush(*solid, skin, effort)) solid.reset();
    }
    return solids;
}

std::vector<std::optional<Solid>> hull_solids(const dif::VehicleCollision& vehicle, Effort& effort) {
    const auto runs = plane_runs(vehicle.collision);
    std::vector<std::optional<Solid>> solids;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        std::vector<Plane> planes;
        for (const dif::PlaneRef stored : runs[i]) {
            const auto plane = stored < vehicle.planes.size() ? to_map(vehicle.planes[stored]) : std::nullopt;
            if (plane) planes.push_back(*plane);
        }
        const dif::Hull& hull = vehicle.collision.hulls[i];
        std::optional<Solid>& solid = solids.emplace_back(solid_from(planes, effort));
        if (solid && !fills(*solid, {to_map(hull.min), to_map(hull.max)})) solid.reset();
    }
    return solids;
}

std::vector<Solid> solids_of_dropped_hulls(const dif::Interior& interior, Effort& effort) {
    std::vector<Plane> planes;
    for (const dif::PlaneRef stored : interior.collision.planes) {
        if (const auto plane = plane_at(interior, stored)) planes.push_back(*plane);
    }
    if (planes.empty()) return {};
    std::vector<Box> boxes;
    boxes.reserve(interior.points.size());
    for (const dif::Vec& point : interior.points) boxes.push_back({to_map(point), to_map(point)});
    const geometry::BoxTree points(boxes);
    const auto is_stored = [&](const Vec3& corner) {
        return points.any(Box{corner, corner}.grown(slack), [](std::uint32_t) { return true; });
    };

    // The solids that start at this plane, shortest first.
    const auto solids_at = [&](std::size_t start) {
        std::vector<Solid> found;
        bool was_closed = false;
        for (std::size_t count = 4; count <= most_dropped_planes && start + count <= planes.size(); ++count) {
            std::optional<Solid> solid = solid_from(std::span(planes).subspan(start, count), effort);
            // A plane that bounds nothing is another hull's, and so are all after it.
            if (solid ? solid->planes.size() < count : was_closed) break;
            was_closed = solid.has_value();
            if (solid && std::ranges::all_of(solid->shape.corners, is_stored))
                found.push_back(std::move(*solid));
        }
        return found;
    };
    std::vector<Solid> solids;
    std::vector<Solid> choices = solids_at(0);
    for (std::size_t start = 0; start < planes.size();) {
        if (choices.empty()) {
            choices = solids_at(++start);
            continue;
        }
        // The next hull's first plane may cut this one at its corners; but then no solid follows.
        std::vector<Solid> next;
        for (;; choices.pop_back()) {
            const std::size_t end = start + choices.back().planes.size();
            next = solids_at(end);
            if (!next.empty() || end == planes.size() || choices.size() == 1) break;
        }
        start += choices.back().planes.size();
        solids.push_back(std::move(choices.back()));
        choices = std::move(next);
    }
    return solids;
}

}  // namespace difbuild::decompile
