// Rays against a level's drawn surfaces.
//
// Whether a ray meets a surface, and where, depends on those two alone, and is worked out in double
// precision. The tree of boxes only spares tests. So an answer is the same on every processor, and does not
// change with surfaces that the ray does not come near.
#pragma once

#include "compile/light/changes.h"
#include "compile/light/rays/loops.h"

namespace difbuild::compile::baking {

// No ray meets a surface whose extent is farther than this from it. It allows for single precision at the
// world's extent.
constexpr double ray_margin = 16;

class Scenery {
public:
    Scenery(const Level& level, const Survey& survey, InstructionSet set);

private:
    friend class Rays;
    RayLoops loops_;
    Obstacles obstacles_;
};

// For rays that stay within a region. The smaller that is, the less of the tree they walk.
class Rays {
public:
    Rays(const Scenery& scenery, const Box& region);

    // Only a surface that faces the light casts a shadow, so a light inside a brush shines out of it.
    bool in_shadow(const Vec3& point, const Vec3& light) const;

    // Ends each ray at the first surface that it meets, from either side. `direction` is a unit vector. Many
    // rays from neighbouring points take far less time than each by itself.
    void cast(const Vec3& direction, std::span<Ray> rays) const {
        scenery_.loops_.cast(scenery_.obstacles_, root_, direction, rays);
    }
    SurfaceId surface_of(const Obstacle& obstacle) const {
        return SurfaceId{static_cast<std::uint32_t>(&obstacle - scenery_.obstacles_.items.data())};
    }

private:
    const Scenery& scenery_;
    BoxNode root_;
};

}  // namespace difbuild::compile::baking
