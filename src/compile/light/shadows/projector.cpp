#include "compile/light/shadows/projector.h"

#include <bit>

#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

using geometry::tolerance::on_plane;

// In lumels. A shadow is grown by more than single precision loses, so that no light passes between
// neighbours.
constexpr double shadow_growth = 1.0 / 4096;

enum class Covers : std::uint8_t { nothing, part, all };

// An Edge in double precision.
struct Line {
    double size() const { return std::abs(per_s) + std::abs(per_t); }
    Edge edge() const {
        return {static_cast<float>(per_s), static_cast<float>(per_t), static_cast<float>(offset)};
    }

    double per_s;
    double per_t;
    double offset;
};

struct Extent {
    explicit Extent(const LumelRange& range)
        : middle_s(0.5 * (range.first_s + range.end_s)),
          middle_t(0.5 * (range.first_t + range.end_t)),
          half_s(middle_s - range.first_s),
          half_t(middle_t - range.first_t) {}

    explicit Extent(const Outline& outline)
        : middle_s(outline.middle_s), middle_t(outline.middle_t), half_s(0), half_t(0) {
        for (const Outline::Side& side : outline.sides) {
            half_s = std::max(half_s, std::abs(side.s - middle_s));
            half_t = std::max(half_t, std::abs(side.t - middle_t));
        }
    }

    Covers covered_by(const Line& line) const {
        const double middle = line.per_s * middle_s + line.per_t * middle_t + line.offset;
        const double reach = std::abs(line.per_s) * half_s + std::abs(line.per_t) * half_t;
        return static_cast<Covers>((middle <= reach ? 1 : 0) + (middle <= -reach ? 1 : 0));
    }
    Covers covered_by(std::span<const Edge> shadow) const {
        Covers covers = Covers::all;
        for (const Edge& edge : shadow)
            covers = std::min(covers, covered_by(Line{edge.per_s, edge.per_t, edge.offset}));
        return covers;
    }

    double middle_s;
    double middle_t;
    double half_s;
    double half_t;
};

// Calls `visit` for each line around the shadow of a surface that faces the light.
template <class Visit>
void each_line(const Casters& casters, SurfaceId id, const LumelFrame& frame, const Vec3& light,
               Visit visit) {
    const Surface& caster = casters.surfaces.items[id];
    const Plane& plane = casters.solids.plane(caster.side);
    // A point on the surface itself is not in its shadow.
    visit(Line{dot(plane.normal, frame.along_s), dot(plane.normal, frame.along_t),
               plane.distance(frame.origin) + on_plane});

    const auto ring = casters.surfaces.ring(id);
    const Vec3 origin = frame.origin - light;
    Vec3 from = casters.surfaces.points[ring[std::bit_width(caster.corner_mask) - 1]] - light;
    for (std::uint32_t corners = caster.corner_mask; corners != 0; corners &= corners - 1) {
        const Vec3 to = casters.surfaces.points[ring[std::countr_zero(corners)]] - light;
        // The corners run clockwise seen from the light, so this points out of the shadow.
        const Vec3 normal = cross(to, from);
        Line line{dot(normal, frame.along_s), dot(normal, frame.along_t), dot(normal, origin)};
        line.offset -= shadow_growth * line.size();
        visit(line);
        from = to;
    }
}

}  // namespace

// No branch here could be predicted, so each loop writes every result, and steps past those that it keeps.
void ShadowProjector::aim(const LumelFrame& frame, const LumelRange& range, const Vec3& light) {
    range_ = range;
    shadows_.clear();
    const auto [s0, t0, s1, t1] = range;
    casters_.find({frame.point(s0, t0), frame.point(s0, t1), frame.point(s1, t1), frame.point(s1, t0)},
                  frame.normal, light, found_);
    std::size_t facing = 0;
    for (const std::uint32_t caster : found_) {
        found_[facing] = caster;
        const SideId side = casters_.surfaces.items[SurfaceId{caster}].side;
        facing += casters_.solids.plane(side).distance(light) > on_plane ? 1 : 0;
    }

    const Extent extent(range);
    std::uint32_t first = 0;
    for (std::size_t i = 0; i < facing && !is_dark(); ++i) {
        if (edges_.size() < first + most_shadow_edges) edges_.resize(2 * (first + most_shadow_edges));
        std::uint32_t end = first;
        Covers covers = Covers::all;
        each_line(casters_, SurfaceId{found_[i]}, frame, light, [&](const Line& line) {
            const Covers of_line = extent.covered_by(line);
            edges_[end] = line.edge();
            end += of_line == Covers::part ? 1 : 0;
            covers = std::min(covers, of_line);
        });
        if (covers == Covers::nothing) continue;
        shadows_.push_back({first, end - first});
        first = end;
    }
}

void ShadowProjector::set_outline(const Outline& outline) {
    outline_ = &outline;
    const Extent extent(outline);
    on_outline_.resize(shadows_.size());
    rim_is_dark_ = false;
    std::size_t count = 0;
    for (const Slice& shadow : shadows_) {
        const Covers covers = extent.covered_by(shadow.of(edges_));
        on_outline_[count] = shadow;
        count += covers == Covers::part ? 1 : 0;
        rim_is_dark_ |= covers == Covers::all;
    }
    on_outline_.resize(count);
}

void ShadowProjector::draw(std::uint32_t width, std::uint32_t height, std::vector<Samples>& shadowed) {
    shadowed.assign(std::size_t{width} * height, 0);
    draw_part(range_, 0, width, shadowed);
}

// Halves the range until a part is all lit, all dark or a tile.
void ShadowProjector::draw_part(const LumelRange& range, std::size_t first_shadow, std::uint32_t width,
                                std::vector<Samples>& shadowed) {
    const std::size_t end_shadow = shadows_.size();
    if (first_shadow == end_shadow) return;
    const auto [s0, t0, s1, t1] = range;
    const bool too_wide = s1 - s0 > ShadowLoops::tile_width, too_tall = t1 - t0 > ShadowLoops::tile_height;
    if (!too_wide && !too_tall)
        return casters_.loops.draw(range, std::span(shadows_).subspan(first_shadow), edges_, width,
                                   shadowed.data());
    std::array halves{range, range};
    if (too_wide && (!too_tall || s1 - s0 > t1 - t0)) {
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

}  // namespace difbuild::compile::baking
