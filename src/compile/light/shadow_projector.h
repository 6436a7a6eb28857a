// The shadows that one lamp casts on one lightmap.
//
// Usually only a few surfaces stand between the two, and each shadow is a convex polygon on the lightmap's
// plane. Halving the lightmap until a part is all lit, all dark or small is much faster than tracing rays.
#pragma once

#include "compile/surfaces/surfaces.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

// The surfaces that can cast a shadow. Thread-safe.
class Casters {
public:
    Casters(const Solids& solids, const Surfaces& surfaces);

private:
    friend class ShadowProjector;
    struct Caster {
        Plane plane;
        Slice corners;
    };
    std::vector<Box> collect(const Solids& solids, const Surfaces& surfaces);

    std::vector<Caster> casters_;
    std::vector<Vec3> corners_;
    geometry::BoxTree tree_;
};

// A lightmap's plane, measured in lumels.
struct LumelFrame {
    Vec3 point(double s, double t) const { return origin + along_s * s + along_t * t; }

    Vec3 origin;
    Vec3 along_s;
    Vec3 along_t;
};

struct LumelRange {
    std::uint32_t first_s = 0;
    std::uint32_t first_t = 0;
    std::uint32_t end_s = 0;
    std::uint32_t end_t = 0;
};

// Some of the sample points of a lumel, a bit for each.
using Samples = std::uint16_t;
constexpr Samples all_samples = 0xFFFF;
constexpr int sample_count = 16;

struct SamplePoint {
    double s = 0;
    double t = 0;
};

// No two share a row or a column, so a shadow's edge along the grid has as many steps as they. In order along
// the diagonal, so that the first and last of any set lie far apart.
constexpr auto sample_points = [] {
    std::array<SamplePoint, sample_count> points;
    for (int i = 0; i < sample_count; ++i)
        points[i] = {(i + 0.5) / sample_count, ((7 * i + 3) % sample_count + 0.5) / sample_count};
    std::sort(points.begin(), points.end(), [](SamplePoint a, SamplePoint b) {
        return std::pair(a.s + a.t, a.s) < std::pair(b.s + b.t, b.s);
    });
    return points;
}();

class ShadowProjector {
public:
    explicit ShadowProjector(const Casters& casters) : casters_(casters) {}

    void aim(const LumelFrame& frame, const LumelRange& range, const Vec3& light);

    // One surface shadows all of the range.
    bool is_dark() const { return dark_; }
    // The shadowed samples of each lumel of the range, in a lightmap of this size.
    void draw(std::uint32_t width, std::uint32_t height, std::vector<Samples>& shadowed);
    // For a point of the range.
    bool in_shadow(double s, double t);

private:
    enum class Covers : std::uint8_t { nothing, part, all };

    // A shadow lies where the value of each of its edges is at most zero.
    struct Edge {
        double at(double s, double t) const { return per_s * s + per_t * t + offset; }

        double per_s;
        double per_t;
        double offset;
    };
    struct Extent {
        explicit Extent(const LumelRange& range);
        Covers covered_by(const Edge& edge) const;
        Covers covered_by(std::span<const Edge> shadow) const;

        double middle_s;
        double middle_t;
        double half_s;
        double half_t;
    };

    void add_shadow(const Casters::Caster& caster, const LumelFrame& frame, const Extent& extent,
                    const Vec3& light);
    void draw_part(const LumelRange& range, std::size_t first_shadow, std::uint32_t width,
                   std::vector<Samples>& shadowed);
    Samples shadowed_samples(std::size_t first_shadow, std::uint32_t s, std::uint32_t t);

    const Casters& casters_;
    LumelRange range_;
    bool dark_ = false;
    std::vector<Edge> edges_;  // Only those that cross the range.
    // While drawing, those that reach each nested part follow.
    std::vector<Slice> shadows_;
};

}  // namespace difbuild::compile
