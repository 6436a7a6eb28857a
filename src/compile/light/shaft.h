// The shadows that one lamp casts on one lightmap.
//
// Usually only a few surfaces stand between the two. Their shadows are convex volumes, and a point is tested
// against those several times faster than a ray is traced.
#pragma once

#include "compile/light/rays.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

// The surfaces that can cast a shadow. Thread-safe.
class Casters {
public:
    Casters(const Solids& solids, const Surfaces& surfaces);

private:
    friend class Shaft;
    struct Caster {
        Plane plane;
        Slice corners;
    };
    std::vector<Box> collect(const Solids& solids, const Surfaces& surfaces);

    std::vector<Caster> casters_;
    std::vector<Vec3> corners_;
    geometry::BoxTree tree_;
};

class Shaft {
public:
    Shaft(const Casters& casters, const Rays& rays) : casters_(casters), rays_(rays) {}

    void aim(const std::array<Vec3, 4>& base, const Vec3& light);

    // One surface shadows all of the base.
    bool is_dark() const { return state_ == State::dark; }
    // As Rays::in_shadow, for a point of the base.
    bool in_shadow(const Vec3& point) {
        if (state_ == State::crowded) return rays_.in_shadow(point, light_);
        for (Slice& shadow : shadows_) {
            const auto sides = shadow.of(sides_);
            double outside = 0;
            for (const Plane& side : sides) outside = std::max(outside, side.distance(point));
            if (outside > 0) continue;
            // The next point is near this one.
            std::swap(shadow, shadows_[0]);
            return true;
        }
        return false;
    }

private:
    enum class State : std::uint8_t { listed, dark, crowded };

    void add_shadow(const Casters::Caster& caster, const std::array<Vec3, 4>& base);

    const Casters& casters_;
    const Rays& rays_;
    Vec3 light_;
    State state_ = State::listed;
    std::vector<Plane> sides_;  // Facing out; only those that cross the base.
    std::vector<Slice> shadows_;
};

}  // namespace difbuild::compile
