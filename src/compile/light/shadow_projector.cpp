#include "compile/light/shadow_projector.h"

#include <emmintrin.h>

#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::tolerance::on_plane;
using geometry::tolerance::rounding;

// In a part this small, halving costs more than it saves.
constexpr std::uint32_t most_lumels_undivided = 12;

double manhattan_length(const Vec3& v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

// Through the light and an edge that runs clockwise seen from it. Grown a little, so that no light passes
// between neighbours.
Plane side_of(const Vec3& light, const Vec3& from, const Vec3& to) {
    const Vec3 normal = cross(from - light, from - to);
    return {normal, -dot(normal, light) - rounding * manhattan_length(normal)};
}

// The space between a lamp and a rectangle.
class Pyramid {
public:
    Pyramid(const std::array<Vec3, 4>& base, const Vec3& apex) : box_(Box::around(base)) {
        box_.add(apex);
        box_ = box_.grown(on_plane);
        for (std::size_t i = 0; i < base.size(); ++i) {
            Vec3 normal = cross(base[i] - apex, base[(i + 1) % 4] - apex);
            if (dot(normal, base[(i + 2) % 4] - apex) > 0) normal = -normal;
            for (int axis = 0; axis < 3; ++axis) {
                of_min_[axis][i] = std::max(normal[axis], 0.0);
                of_max_[axis][i] = std::min(normal[axis], 0.0);
            }
            limit_[i] = dot(normal, apex) + on_plane * manhattan_length(normal);
        }
    }

    // Or comes near its edges. Each side is tried on the corner of the box that is farthest in.
    bool overlaps(const Box& box) const {
        if (!box_.overlaps(box)) return false;
        int outside = 0;
        for (std::size_t i = 0; i < limit_.size(); i += 2) {
            const auto term = [&](int axis) {
                return _mm_loadu_pd(&of_min_[axis][i]) * box.min[axis] +
                       _mm_loadu_pd(&of_max_[axis][i]) * box.max[axis];
            };
            outside |= _mm_movemask_pd(_mm_cmpgt_pd(term(0) + term(1) + term(2), _mm_loadu_pd(&limit_[i])));
        }
        return outside == 0;
    }

private:
    using Sides = std::array<double, 4>;
    Box box_;
    std::array<Sides, 3> of_min_{};
    std::array<Sides, 3> of_max_{};
    Sides limit_{};
};

// Those where the line's value is at most zero, two at a time.
unsigned samples_inside(double per_s, double per_t, double offset) {
    unsigned samples = 0;
#pragma GCC unroll 8
    for (int i = 0; i < sample_count; i += 2) {
        const __m128d s{sample_points[i].s, sample_points[i + 1].s},
            t{sample_points[i].t, sample_points[i + 1].t};
        samples |= _mm_movemask_pd(_mm_cmple_pd(s * per_s + t * per_t, _mm_set1_pd(-offset))) << i;
    }
    return samples;
}

}  // namespace

Casters::Casters(const Solids& solids, const Surfaces& surfaces) : tree_(collect(solids, surfaces)) {}

std::vector<Box> Casters::collect(const Solids& solids, const Surfaces& surfaces) {
    std::vector<Box> boxes;
    boxes.reserve(surfaces.items.size());
    casters_.reserve(surfaces.items.size());
    corners_.reserve(surfaces.rings.size());
    for (const SurfaceId id : surfaces.items.ids()) {
        if (!surfaces.items[id].is(Surface::drawn)) continue;
        const Winding ring = surfaces.corners(id);
        casters_.push_back({solids.plane(surfaces.items[id].side), append_slice(corners_, ring)});
        boxes.push_back(Box::around(ring));
    }
    return boxes;
}

ShadowProjector::Extent::Extent(const LumelRange& range)
    : middle_s(0.5 * (range.first_s + range.end_s)),
      middle_t(0.5 * (range.first_t + range.end_t)),
      half_s(middle_s - range.first_s),
      half_t(middle_t - range.first_t) {}

inline ShadowProjector::Covers ShadowProjector::Extent::covered_by(const Edge& edge) const {
    const double middle = edge.at(middle_s, middle_t);
    const double reach = std::abs(edge.per_s) * half_s + std::abs(edge.per_t) * half_t;
    return static_cast<Covers>((middle <= reach ? 1 : 0) + (middle <= -reach ? 1 : 0));
}

inline ShadowProjector::Covers ShadowProjector::Extent::covered_by(std::span<const Edge> shadow) const {
    Covers covers = Covers::all;
    for (const Edge& edge : shadow) covers = std::min(covers, covered_by(edge));
    return covers;
}

void ShadowProjector::aim(const LumelFrame& frame, const LumelRange& range, const Vec3& light) {
    range_ = range;
    dark_ = false;
    edges_.clear();
    shadows_.clear();
    const auto [s0, t0, s1, t1] = range;
    const Pyramid pyramid(
        {frame.point(s0, t0), frame.point(s0, t1), frame.point(s1, t1), frame.point(s1, t0)}, light);
    const Extent extent(range);
    casters_.tree_.any(pyramid, [&](std::uint32_t i) {
        const Casters::Caster& caster = casters_.casters_[i];
        if (caster.plane.distance(light) > on_plane) add_shadow(caster, frame, extent, light);
        return dark_;
    });
}

void ShadowProjector::add_shadow(const Casters::Caster& caster, const LumelFrame& frame, const Extent& extent,
                                 const Vec3& light) {
    const auto first = static_cast<std::uint32_t>(edges_.size());
    const Ring ring = caster.corners.of(casters_.corners_);
    // A point on the surface itself is not in its shadow.
    Plane side{caster.plane.normal, caster.plane.d + on_plane};
    for (std::size_t to = 0, from = ring.size() - 1;; from = to++) {
        const Edge edge{dot(side.normal, frame.along_s), dot(side.normal, frame.along_t),
                        side.distance(frame.origin)};
        const Covers covers = extent.covered_by(edge);
        if (covers == Covers::nothing) return edges_.resize(first);
        if (covers == Covers::part) edges_.push_back(edge);
        if (to == ring.size()) break;
        side = side_of(light, ring[from], ring[to]);
    }
    dark_ = edges_.size() == first;
    shadows_.push_back({first, static_cast<std::uint32_t>(edges_.size()) - first});
}

void ShadowProjector::draw(std::uint32_t width, std::uint32_t height, std::vector<Samples>& shadowed) {
    shadowed.assign(std::size_t{width} * height, 0);
    draw_part(range_, 0, width, shadowed);
}

void ShadowProjector::draw_part(const LumelRange& range, std::size_t first_shadow, std::uint32_t width,
                                std::vector<Samples>& shadowed) {
    const std::size_t end_shadow = shadows_.size();
    if (first_shadow == end_shadow) return;
    const auto [s0, t0, s1, t1] = range;
    if ((s1 - s0) * (t1 - t0) <= most_lumels_undivided) {
        for (std::uint32_t t = t0; t < t1; ++t) {
            for (std::uint32_t s = s0; s < s1; ++s)
                shadowed[t * width + s] = shadowed_samples(first_shadow, s, t);
        }
        return;
    }
    std::array halves{range, range};
    if (s1 - s0 > t1 - t0) {
        halves[0].end_s = halves[1].first_s = (s0 + s1) / 2;
    } else {
        halves[0].end_t = halves[1].first_t = (t0 + t1) / 2;
    }
    for (const LumelRange& half : halves) {
        const Extent extent(half);
        Covers covers = Covers::nothing;
        for (std::size_t i = first_shadow; i < end_shadow && covers != Covers::all; ++i) {
            const Slice shadow = shadows_[i];
            covers = extent.covered_by(shadow.of(edges_));
            if (covers == Covers::part) shadows_.push_back(shadow);
        }
        if (covers == Covers::all) {
            for (std::uint32_t t = half.first_t; t < half.end_t; ++t)
                std::fill_n(&shadowed[t * width + half.first_s], half.end_s - half.first_s, all_samples);
        } else {
            draw_part(half, end_shadow, width, shadowed);
        }
        shadows_.resize(end_shadow);
    }
}

Samples ShadowProjector::shadowed_samples(std::size_t first_shadow, std::uint32_t s, std::uint32_t t) {
    const Extent extent({s, t, s + 1, t + 1});
    unsigned shadowed = 0;
    for (std::size_t i = first_shadow; i < shadows_.size() && shadowed != all_samples; ++i) {
        const auto edges = shadows_[i].of(edges_);
        const Covers covers = extent.covered_by(edges);
        if (covers == Covers::all) {
            // The next lumel is beside this one.
            std::swap(shadows_[i], shadows_[first_shadow]);
            return all_samples;
        }
        if (covers == Covers::nothing) continue;
        unsigned inside = all_samples;
        for (const Edge& edge : edges) {
            if (extent.covered_by(edge) == Covers::part)
                inside &= samples_inside(edge.per_s, edge.per_t, edge.at(s, t));
        }
        shadowed |= inside;
    }
    return shadowed;
}

bool ShadowProjector::in_shadow(double s, double t) {
    for (Slice& shadow : shadows_) {
        double outside = 0;
        for (const Edge& edge : shadow.of(edges_)) outside = std::max(outside, edge.at(s, t));
        if (outside > 0) continue;
        // The next point is near this one.
        std::swap(shadow, shadows_[0]);
        return true;
    }
    return false;
}

}  // namespace difbuild::compile
