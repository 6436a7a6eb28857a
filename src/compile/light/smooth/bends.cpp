#include "compile/light/smooth/bends.h"

#include <map>

#include "base/data/elementary.h"
#include "base/data/serial.h"
#include "compile/sets.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

using geometry::tolerance::point_weld;
using geometry::tolerance::rounding;

// A point of a surface's ring, with the edge that starts there.
struct Corner {
    PointId point{};
    PointId next{};
    SurfaceId surface{};
    double angle = 0;
};

// Finds the outlines of the regions that have `_phong`.
class Phong {
public:
    Phong(const Solids& solids, const Surfaces& surfaces, const FaceSteering& faces,
          const std::vector<SurfaceId>& members)
        : solids_(solids), surfaces_(surfaces), faces_(faces), regions_(surfaces.items.size()) {
        for (const SurfaceId id : members) add_corners(id);
        std::ranges::stable_sort(corners_, {}, &Corner::point);
        for (const Corner& corner : corners_) {
            const Corner* twin = twin_of(corner);
            if (twin != nullptr) regions_.join(index_of(corner.surface), index_of(twin->surface));
        }
        for (const Corner& corner : corners_) {
            if (twin_of(corner) == nullptr) rims_[region_of(corner.surface)].push_back(corner);
        }
    }

    std::uint32_t region_of(SurfaceId surface) { return regions_.of(index_of(surface)); }

    // Empty if the region is flat all over.
    std::vector<Bend::Edge> outline_of(std::uint32_t region) {
        const std::vector<Corner>& rim = rims_[region];
        const Vec3 flat = plane_of(SurfaceId{region}).normal;
        std::vector<Vec3> normals;
        normals.reserve(rim.size());
        for (const Corner& corner : rim) normals.push_back(normal_at(corner));
        if (std::ranges::count(normals, flat) == std::ssize(normals)) return {};

        const auto after = [&](std::size_t i) -> std::size_t {
            const auto found = std::ranges::lower_bound(rim, rim[i].next, {}, &Corner::point);
            return found != rim.end() && found->point == rim[i].next ? found - rim.begin() : i;
        };
        // A cut that ends on a sharp edge leaves a point there, whose flat normal would make a dent.
        std::vector<bool> is_idle(rim.size());
        for (std::size_t i = 0; i < rim.size(); ++i) {
            const std::size_t k = after(i);
            const bool forks = k + 1 < rim.size() && rim[k + 1].point == rim[k].point;
            const Vec3& middle = point(rim[k].point);
            const Vec3 nearest =
                geometry::nearest_on_segment(point(rim[i].point), point(rim[k].next), middle);
            is_idle[k] = k != i && !forks && normals[k] == flat && length(nearest - middle) < 2 * point_weld;
        }
        std::vector<Bend::Edge> outline;
        for (std::size_t i = 0; i < rim.size(); ++i) {
            if (is_idle[i]) continue;
            std::size_t k = after(i);
            for (std::size_t steps = 0; is_idle[k] && steps < rim.size(); ++steps) k = after(k);
            if (k != i) outline.push_back({point(rim[i].point), point(rim[k].point), normals[i], normals[k]});
        }
        return outline;
    }

private:
    const Vec3& point(PointId id) const { return surfaces_.points[id]; }
    const Plane& plane_of(SurfaceId id) const { return solids_.plane(surfaces_.items[id].side); }
    const Treatment& treatment_of(SurfaceId id) const { return faces_[surfaces_.items[id].side]; }
    std::span<const Corner> corners_at(PointId id) const {
        return {std::ranges::lower_bound(corners_, id, {}, &Corner::point),
                std::ranges::upper_bound(corners_, id, {}, &Corner::point)};
    }

    void add_corners(SurfaceId id) {
        const auto ring = surfaces_.ring(id);
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const PointId before = ring[(i + ring.size() - 1) % ring.size()],
                          next = ring[(i + 1) % ring.size()];
            const Vec3 a = point(before) - point(ring[i]), b = point(next) - point(ring[i]);
            corners_.push_back({ring[i], next, id, elementary::atan2(length(cross(a, b)), dot(a, b))});
        }
    }

    // The same edge, of another surface of the same region.
    const Corner* twin_of(const Corner& corner) const {
        const Treatment& own = treatment_of(corner.surface);
        for (const Corner& other : corners_at(corner.next)) {
            if (other.next != corner.point || &plane_of(other.surface) != &plane_of(corner.surface)) continue;
            const Treatment& theirs = treatment_of(other.surface);
            if (theirs.convex_cosine == own.convex_cosine && theirs.concave_cosine == own.concave_cosine)
                return &other;
        }
        return nullptr;
    }

    // Each face counts by its angle at the point, which no cut changes.
    Vec3 normal_at(const Corner& corner) const {
        const Plane& plane = plane_of(corner.surface);
        const Treatment& own = treatment_of(corner.surface);
        Vec3 sum;
        bool is_curved = false;
        for (const Corner& other : corners_at(corner.point)) {
            const Vec3& normal = plane_of(other.surface).normal;
            if (normal != plane.normal) {
                const Treatment& theirs = treatment_of(other.surface);
                const bool is_concave =
                    plane.distance(geometry::centre(surfaces_.corners(other.surface))) > 0;
                const double least = is_concave ? std::max(own.concave_cosine, theirs.concave_cosine)
                                                : std::max(own.convex_cosine, theirs.convex_cosine);
                if (dot(normal, plane.normal) < least) continue;
                is_curved = true;
            }
            sum += normal * other.angle;
        }
        return is_curved && dot(sum, plane.normal) > rounding ? normalized(sum) : plane.normal;
    }

    const Solids& solids_;
    const Surfaces& surfaces_;
    const FaceSteering& faces_;
    std::vector<Corner> corners_;  // By point.
    Sets regions_;
    std::map<std::uint32_t, std::vector<Corner>> rims_;  // The edges around each region, by point.
};

std::vector<Bend::Edge> outline_of(Ring ring, const std::vector<Vec3>& normals) {
    std::vector<Bend::Edge> outline;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const std::size_t next = (i + 1) % ring.size();
        outline.push_back({ring[i], ring[next], normals[i], normals[next]});
    }
    return outline;
}

}  // namespace

Vec3 Bend::normal_at(const Plane& plane, const Vec3& point) const {
    const Vec3 at = point - plane.normal * plane.distance(point);
    Vec3 sum;
    double weights = 0;
    for (const Edge& edge : outline) {
        const Vec3 a = edge.from - at, b = edge.to - at;
        const double to_a = length(a), to_b = length(b), below = to_a * to_b + dot(a, b);
        if (std::min(to_a, to_b) < point_weld || below <= rounding * to_a * to_b)
            return (edge.from_normal * to_b + edge.to_normal * to_a) / (to_a + to_b);
        const double half_tangent = dot(cross(a, b), plane.normal) / below;
        sum += (edge.from_normal / to_a + edge.to_normal / to_b) * half_tangent;
        weights += (1 / to_a + 1 / to_b) * half_tangent;
    }
    return weights != 0 ? sum / weights : plane.normal;
}

Bends::Bends(const Solids& solids, const Surfaces& surfaces, const FaceSteering& faces) {
    if (faces.bent.empty() && std::ranges::none_of(faces.treatments, &Treatment::has_phong)) return;
    numbers_.resize(surfaces.items.size());
    const auto add = [&](std::vector<Bend::Edge> outline) -> std::uint32_t {
        if (outline.empty()) return 0;
        Box box;
        for (const Bend::Edge& edge : outline) box.add(edge.from);
        const Hash key = hash_of(encode(outline));
        items_.push_back({std::move(outline), length(box.size()), key});
        return items_.size();
    };

    std::vector<SurfaceId> with_phong;
    for (const SurfaceId id : surfaces.items.ids()) {
        const SideId side = surfaces.items[id].side;
        if (!surfaces.items[id].is(Surface::drawn)) continue;
        const auto bent = std::ranges::lower_bound(faces.bent, side, {}, &BentSide::side);
        if (bent != faces.bent.end() && bent->side == side) {
            numbers_[index_of(id)] = add(outline_of(solids.ring(side), bent->normals));
        } else if (faces[side].has_phong()) {
            with_phong.push_back(id);
        }
    }
    Phong phong(solids, surfaces, faces, with_phong);
    for (const SurfaceId id : with_phong) {
        // A region goes by its first surface.
        const std::uint32_t region = phong.region_of(id);
        numbers_[index_of(id)] = region == index_of(id) ? add(phong.outline_of(region)) : numbers_[region];
    }
}

}  // namespace difbuild::compile::baking
