#include "compile/mesh/panels.h"

#include "formats/dif/limits.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::on_plane;
using geometry::tolerance::plane_weld;

// How far merging may move a texture: half a texel of a large image, or as little of a pixel.
constexpr double repeats_slack = 5e-4;
constexpr double pixels_slack = 0.02;
constexpr std::uint32_t no_region = 0xFFFFFFFF;

bool look_alike(const map::Face* a, const map::Face* b, Ring where) {
    if (a == b || a == nullptr || b == nullptr) return a == b;
    const auto at = [](const map::Axis& axis, const Vec3& point) {
        return dot(point, axis.direction) / axis.scale + axis.shift;
    };
    const double slack = a->in_repeats ? repeats_slack : pixels_slack;
    return a->in_repeats == b->in_repeats && a->texture == b->texture &&
           std::ranges::all_of(where, [&](const Vec3& point) {
               return std::abs(at(a->u, point) - at(b->u, point)) <= slack &&
                      std::abs(at(a->v, point) - at(b->v, point)) <= slack;
           });
}

// Along an axis if the triangle allows, since the walls and floors of a mesh then share their planes.
Plane plane_of(Ring triangle) {
    const Vec3 normal = normalized(geometry::area_vector(triangle)), middle = geometry::centre(triangle);
    const int axis = geometry::major_axis(normal);
    const Plane axial = Plane::through(middle, geometry::unit_axis(axis) * (normal[axis] > 0 ? 1 : -1));
    const bool is_axial =
        dot(axial.normal, normal) > 1 - 1e-8 && classify(triangle, axial, on_plane / 4) == Lies::on;
    return is_axial ? axial : Plane::through(middle, normal);
}

// Triangles of one plane and one mapping that hang together.
struct Region {
    PlaneId plane{};
    std::vector<std::uint32_t> triangles;  // The largest comes first.
};

class Merger {
public:
    Merger(const Weave& weave, geometry::PlaneWelder& welder)
        : weave_(weave),
          welder_(welder),
          region_of_(weave.triangles.size(), no_region),
          pieces_(weave.triangles.size()),
          next_(weave.twins.size()),
          before_(weave.twins.size()) {
        for (Edge edge = 0; edge < next_.size(); ++edge) link(edge, next_in_triangle(edge));
    }

    std::vector<Panel> merge() {
        grow_regions();
        for (const Region& region : regions_) {
            normal_ = welder_.planes()[region.plane].normal;
            if (add_if_convex(region, region.triangles, [&](std::uint32_t i) { return region_of_[i]; }))
                continue;
            join_pieces(region);
            add_pieces(region);
        }
        return std::move(panels_);
    }

private:
    // From the largest triangles, whose planes and mappings are known best.
    void grow_regions() {
        std::vector<std::pair<double, std::uint32_t>> seeds;
        for (std::uint32_t i = 0; i < weave_.triangles.size(); ++i) {
            const auto ring = weave_.ring(i);
            if (geometry::width(ring) > on_plane) seeds.emplace_back(-geometry::area(ring), i);
        }
        std::ranges::sort(seeds);
        for (const auto& [size, seed] : seeds) {
            if (region_of_[seed] != no_region) continue;
            const auto ring = weave_.ring(seed);
            Region region{welder_.add(plane_of(ring), ring), {seed}};
            region_of_[seed] = regions_.size();
            for (std::size_t i = 0; i < region.triangles.size(); ++i) {
                for (std::uint32_t k = 0; k < 3; ++k) {
                    const Edge twin = weave_.twins[3 * region.triangles[i] + k];
                    if (twin == no_edge || !may_join(triangle_of(twin), region)) continue;
                    region_of_[region.triangles.emplace_back(triangle_of(twin))] = regions_.size();
                }
            }
            regions_.push_back(std::move(region));
        }
    }

    bool may_join(std::uint32_t triangle, const Region& region) const {
        if (region_of_[triangle] != no_region) return false;
        const Plane& plane = welder_.planes()[region.plane];
        const auto ring = weave_.ring(triangle);
        if (classify(ring, plane, plane_weld) != Lies::on) return false;
        if (geometry::width(ring) <= on_plane) return true;
        const Weave::Triangle &own = weave_.triangles[triangle],
                              &seed = weave_.triangles[region.triangles[0]];
        return dot(geometry::area_vector(ring), plane.normal) > 0 &&
               look_alike(own.front, seed.front, ring) && look_alike(own.back, seed.back, ring);
    }

    void link(Edge edge, Edge next) {
        next_[edge] = next;
        before_[next] = edge;
    }

    // Whether an outline may go on from one edge to the other and stay convex.
    bool may_follow(Edge in, Edge out) const {
        const Vec3 a = weave_.end(in) - weave_.start(in), b = weave_.end(out) - weave_.start(out);
        const double turn = dot(cross(b, a), normal_);
        const double slack = on_plane * std::sqrt(std::min(length_squared(a), length_squared(b)));
        return turn > slack || (turn >= -slack && dot(a, b) > 0);
    }

    // Joins the pieces on either side of the run of shared edges that starts with `first`.
    bool join_across(Edge first) {
        const std::vector<Edge>& twins = weave_.twins;
        const std::uint32_t own = triangle_of(first), other = triangle_of(twins[first]);
        if (pieces_.of(own) == pieces_.of(other) || twins[before_[first]] == next_[twins[first]])
            return false;
        Edge last = first;
        while (twins[next_[last]] == before_[twins[last]]) last = next_[last];
        const Edge in = before_[first], out = next_[twins[first]];
        const Edge back_in = before_[twins[last]], back_out = next_[last];
        if (!may_follow(in, out) || !may_follow(back_in, back_out)) return false;
        link(in, out);
        link(back_in, back_out);
        pieces_.join(own, other);
        return true;
    }

    // Long edges go first, so that quadrilaterals come together again before they are joined to others.
    void join_pieces(const Region& region) {
        std::vector<std::pair<float, Edge>> inner;
        for (const std::uint32_t triangle : region.triangles) {
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                const Edge twin = weave_.twins[edge];
                if (twin != no_edge && edge < twin && region_of_[triangle_of(twin)] == region_of_[triangle])
                    inner.emplace_back(-length_squared(weave_.end(edge) - weave_.start(edge)), edge);
            }
        }
        std::ranges::sort(inner);
        for (bool joined = true; joined;) {
            joined = false;
            for (const auto& [size, edge] : inner)
                joined = join_across(edge) || join_across(weave_.twins[edge]) || joined;
        }
    }

    void add_pieces(const Region& region) {
        const auto piece_of = [&](std::uint32_t triangle) { return pieces_.of(triangle); };
        std::vector<std::uint32_t> triangles = region.triangles;
        std::ranges::stable_sort(triangles, {}, piece_of);
        for (auto first = triangles.begin(), last = first; first != triangles.end(); first = last) {
            while (last != triangles.end() && piece_of(*last) == piece_of(*first)) ++last;
            if (add_if_convex(region, {first, last}, piece_of)) continue;
            // Many dents that are each too slight to count can add up.
            for (auto one = first; one != last; ++one)
                add_if_convex(region, {one, 1}, [](std::uint32_t triangle) { return triangle; });
        }
    }

    // The edges around the triangles, which are all those of one group. Empty unless they are one loop.
    std::vector<Edge> outline_of(std::span<const std::uint32_t> triangles, const auto& group_of) const {
        const auto is_inner = [&](Edge edge) {
            const Edge twin = weave_.twins[edge];
            return twin != no_edge && group_of(triangle_of(twin)) == group_of(triangle_of(edge));
        };
        std::vector<Edge> outer;
        for (const std::uint32_t triangle : triangles) {
            for (Edge edge = 3 * triangle; edge < 3 * triangle + 3; ++edge) {
                if (!is_inner(edge)) outer.push_back(edge);
            }
        }
        for (std::size_t i = 1; i < outer.size(); ++i) {
            Edge edge = next_in_triangle(outer[i - 1]);
            while (is_inner(edge)) edge = next_in_triangle(weave_.twins[edge]);
            if (edge == outer[0]) return {};
            outer[i] = edge;
        }
        return outer;
    }

    // The edges that start at true corners.
    std::vector<Edge> without_straight_runs(std::vector<Edge> outline) const {
        const Vec3 some = weave_.start(outline[0]);
        const auto farthest = std::ranges::max_element(
            outline, {}, [&](Edge edge) { return length_squared(weave_.start(edge) - some); });
        std::rotate(outline.begin(), farthest, outline.end());
        std::vector<Edge> kept;
        for (std::size_t from = 0, to = 0; from < outline.size(); from = to) {
            kept.push_back(outline[from]);
            const auto is_straight_past = [&](std::size_t last) {
                const Vec3 &a = weave_.start(outline[from]), &b = weave_.end(outline[last]);
                return std::all_of(&outline[from + 1], &outline[last] + 1, [&](Edge edge) {
                    const Vec3& point = weave_.start(edge);
                    return length_squared(geometry::nearest_on_segment(a, b, point) - point) <=
                           on_plane * on_plane;
                });
            };
            for (to = from + 1; to < outline.size() && is_straight_past(to);) ++to;
        }
        return kept;
    }

    bool add_if_convex(const Region& region, std::span<const std::uint32_t> triangles, const auto& group_of) {
        const std::vector<Edge> outline = outline_of(triangles, group_of);
        if (outline.empty()) return false;
        std::vector<Panel::Corner> corners;
        for (const Edge edge : without_straight_runs(outline)) {
            const Edge twin = weave_.twins[edge];
            const std::uint32_t beyond = twin == no_edge ? no_region : region_of_[triangle_of(twin)];
            corners.push_back({weave_.start(edge), {}, triangle_of(edge)});
            if (beyond != no_region) corners.back().beyond = regions_[beyond].plane;
        }
        const std::size_t count = corners.size();
        for (std::size_t i = 0; i < count; ++i) {
            const std::array turn{corners[i].point, corners[(i + 1) % count].point,
                                  corners[(i + 2) % count].point};
            if (dot(geometry::area_vector(turn), normal_) <= 0) return false;
        }
        add(std::move(corners), region);
        return true;
    }

    void add(std::vector<Panel::Corner> corners, const Region& region) {
        if (corners.size() <= dif::max_surface_points)
            return panels_.push_back({std::move(corners), region.plane, region.triangles[0]});
        const auto middle = corners.begin() + std::ssize(corners) / 2;
        std::vector<Panel::Corner> first(corners.begin(), middle), second(middle, corners.end());
        first.push_back({middle->point, region.plane, middle->triangle});
        second.push_back({corners[0].point, region.plane, corners[0].triangle});
        add(std::move(first), region);
        add(std::move(second), region);
    }

    const Weave& weave_;
    geometry::PlaneWelder& welder_;
    std::vector<Region> regions_;
    std::vector<std::uint32_t> region_of_;
    Vec3 normal_;  // Of the region in hand.
    // The convex pieces of regions so far, as sets of triangles and as loops of edges.
    Sets pieces_;
    std::vector<Edge> next_;
    std::vector<Edge> before_;
    std::vector<Panel> panels_;
};

}  // namespace

std::vector<Panel> panels_of(const Weave& weave, geometry::PlaneWelder& welder) {
    return Merger(weave, welder).merge();
}

}  // namespace difbuild::compile
