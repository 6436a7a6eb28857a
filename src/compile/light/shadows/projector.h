// The shadows that one lamp casts on one lightmap.
//
// Usually only a few surfaces stand between the two, and each shadow is a convex polygon on the lightmap's
// plane. Drawing those is much faster than tracing rays.
#pragma once

#include "compile/light/shadows/casters.h"

namespace difbuild::compile::baking {

// A lightmap's plane, measured in lumels.
struct LumelFrame {
    Vec3 point(double s, double t) const { return origin + along_s * s + along_t * t; }

    Vec3 origin;
    Vec3 along_s;
    Vec3 along_t;
    Vec3 normal;
};

class ShadowProjector {
public:
    explicit ShadowProjector(const Casters& casters) : casters_(casters) {}

    // Finds the shadows on a range of lumels.
    void aim(const LumelFrame& frame, const LumelRange& range, const Vec3& light);

    // One surface shadows all of the range.
    bool is_dark() const { return !shadows_.empty() && shadows_.back().count == 0; }
    // The shadowed samples of each lumel of the range, in a lightmap of this size.
    void draw(std::uint32_t width, std::uint32_t height, std::vector<Samples>& shadowed);

    // After `aim`, for the two below. The outline must stay alive.
    void set_outline(const Outline& outline);
    // One surface shadows all of the outline.
    bool rim_is_dark() const { return rim_is_dark_; }
    // See ShadowLoops.
    Samples lit_at_rim(std::uint32_t s, std::uint32_t t, Samples samples) {
        return rim_is_dark_ ? 0 : casters_.loops.lit_at_rim(s, t, samples, *outline_, on_outline_, edges_);
    }

private:
    void draw_part(const LumelRange& range, std::size_t first_shadow, std::uint32_t width,
                   std::vector<Samples>& shadowed);

    const Casters& casters_;
    LumelRange range_;
    std::vector<std::uint32_t> found_;
    std::vector<Edge> edges_;  // Only those that cross the range. Its end is spare room.
    // While drawing, those that reach each nested part follow.
    std::vector<Slice> shadows_;
    const Outline* outline_ = nullptr;
    std::vector<Slice> on_outline_;
    bool rim_is_dark_ = false;
};

}  // namespace difbuild::compile::baking
