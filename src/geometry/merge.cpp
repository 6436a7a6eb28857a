#include "geometry/merge.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include "geometry/tolerance.h"
#include "geometry/weld.h"

namespace difbuild::geometry {
namespace {

using Corners = std::vector<PointId>;

// How far `corner` stands out of the line between its neighbours; negative in a dent.
double bulge(const Vec3& before, const Vec3& corner, const Vec3& after, const Vec3& normal) {
    const Vec3 chord = after - before;
    const double size = length(chord);
    return size > 0 ? dot(cross(normal, chord), corner - before) / size : 0;
}

class Merger {
public:
    Merger(const std::vector<Winding>& polygons, const Vec3& normal)
        : normal_(normal), welder_(3 * polygons.size()) {
        edges_.reserve(4 * polygons.size());
        for (const Winding& polygon : polygons) {
            Corners& ring = rings_.emplace_back();
            ring.reserve(polygon.size());
            for (const Vec3& point : polygon) ring.push_back(welder_.add(point));
            ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
            if (ring.front() == ring.back()) ring.pop_back();
            if (ring.size() < 3) {
                ring.clear();
                slivers_.push_back(polygon);
            }
            index_edges(rings_.size() - 1);
        }
    }

    std::vector<Winding> merged() {
        for (std::uint32_t i = 0; i < rings_.size(); ++i) {
            while (absorb_neighbour(i)) index_edges(i);
        }
        std::vector<Winding> result = std::move(slivers_);
        for (const Corners& ring : rings_) {
            if (ring.empty()) continue;
            Winding& polygon = result.emplace_back();
            for (const PointId id : ring) polygon.push_back(welder_.points()[id]);
        }
        return result;
    }

private:
    static std::uint64_t key_of(PointId from, PointId to) {
        return std::uint64_t{index_of(from)} << 32 | index_of(to);
    }

    // Entries of edges that are gone stay behind, so look-ups check.
    void index_edges(std::uint32_t i) {
        const Corners& ring = rings_[i];
        for (std::size_t k = 0; k < ring.size(); ++k)
            edges_[key_of(ring[k], ring[(k + 1) % ring.size()])].push_back(i);
    }

    bool absorb_neighbour(std::uint32_t i) {
        const Corners& ring = rings_[i];
        for (std::size_t k = 0; k < ring.size(); ++k) {
            const PointId from = ring[k], to = ring[(k + 1) % ring.size()];
            const auto joins = [&](std::uint32_t other) {
                const Corners& theirs = rings_[other];
                const std::size_t at = std::find(theirs.begin(), theirs.end(), to) - theirs.begin();
                return other != i && at < theirs.size() && theirs[(at + 1) % theirs.size()] == from &&
                       join(rings_[i], k, rings_[other], at);
            };
            const auto reverse = edges_.find(key_of(to, from));
            if (reverse != edges_.end() && std::any_of(reverse->second.begin(), reverse->second.end(), joins))
                return true;
        }
        return false;
    }

    // The shared edge starts at corner `i` of `a`, and at corner `k` of `b`.
    bool join(Corners& a, std::size_t i, Corners& b, std::size_t k) const {
        const auto at = [&](const Corners& ring, std::size_t n) {
            return welder_.points()[ring[n % ring.size()]];
        };
        const double first = bulge(at(a, i + a.size() - 1), at(a, i), at(b, k + 2), normal_);
        const double second = bulge(at(b, k + b.size() - 1), at(b, k), at(a, i + 2), normal_);
        if (std::min(first, second) < -tolerance::on_plane) return false;
        Corners joined;
        joined.reserve(a.size() + b.size());
        if (second > tolerance::on_plane) joined.push_back(b[k]);
        for (std::size_t n = 2; n < a.size(); ++n) joined.push_back(a[(i + n) % a.size()]);
        if (first > tolerance::on_plane) joined.push_back(a[i]);
        for (std::size_t n = 2; n < b.size(); ++n) joined.push_back(b[(k + n) % b.size()]);
        if (joined.size() < 3 || !fill_their_hull(a, b)) return false;
        a = std::move(joined);
        b.clear();
        return true;
    }

    // A corner beside a very short edge, or at the end of a slit, looks straight however deep the dent is.
    bool fill_their_hull(const Corners& a, const Corners& b) const {
        std::vector<Vec3> points;
        points.reserve(a.size() + b.size());
        for (const Corners* ring : {&a, &b}) {
            for (const PointId id : *ring) points.push_back(welder_.points()[id]);
        }
        const double own = area(Ring(points).first(a.size())) + area(Ring(points).last(b.size()));
        const double slack = 2 * tolerance::on_plane * length(Box::around(points).size());
        return area(convex_hull(std::move(points), normal_)) <= own + slack;
    }

    Vec3 normal_;
    PointWelder welder_;
    // The rings that have, or had, each edge.
    boost::unordered_flat_map<std::uint64_t, boost::container::small_vector<std::uint32_t, 2>> edges_;
    std::vector<Corners> rings_;
    // Those that welding would leave no area. They stay as they are, since one may be the end of a thin
    // wedge, without which the wedge's solid would run on.
    std::vector<Winding> slivers_;
};

// For a few polygons, comparing all their edges is much cheaper than welding and indexing them.
bool plainly_stay_apart(const std::vector<Winding>& polygons) {
    constexpr std::size_t few = 12;
    if (polygons.size() > few) return false;
    const auto may_weld = [](const Vec3& a, const Vec3& b) {
        return length_squared(a - b) <= 4 * tolerance::point_weld * tolerance::point_weld;
    };
    for (auto one = polygons.begin(); one != polygons.end(); ++one) {
        for (const Vec3 *to = one->begin(), *from = one->end() - 1; to != one->end(); from = to++) {
            if (may_weld(*from, *to)) return false;
            for (auto other = polygons.begin(); other != one; ++other) {
                for (const Vec3 *end = other->begin(), *start = other->end() - 1; end != other->end();
                     start = end++) {
                    if (may_weld(*from, *end) && may_weld(*to, *start)) return false;
                }
            }
        }
    }
    return true;
}

}  // namespace

void merge_convex(std::vector<Winding>& polygons, const Vec3& normal) {
    if (polygons.size() > 1 && !plainly_stay_apart(polygons)) polygons = Merger(polygons, normal).merged();
}

Winding convex_hull(std::vector<Vec3> points, const Vec3& normal) {
    // An odd direction, so that no real edge is square to it and rounding cannot reorder an edge's points.
    const Vec3 across = perpendicular(normal);
    const Vec3 sweep = across + cross(normal, across) * 0.318309886;
    std::stable_sort(points.begin(), points.end(),
                     [&](const Vec3& a, const Vec3& b) { return dot(a, sweep) < dot(b, sweep); });
    std::vector<Vec3> hull;
    for (int half = 0; half < 2 && !points.empty(); ++half) {
        const std::size_t floor = hull.size();
        for (const Vec3& point : points) {
            while (hull.size() >= floor + 2 &&
                   bulge(hull[hull.size() - 2], hull.back(), point, normal) <= tolerance::on_plane)
                hull.pop_back();
            hull.push_back(point);
        }
        hull.pop_back();
        std::reverse(points.begin(), points.end());
    }
    return hull.size() < 3 ? Winding() : Winding(hull);
}

}  // namespace difbuild::geometry
