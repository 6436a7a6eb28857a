// Rays against a level's drawn surfaces, but for those that cast no shadow, and against the doors that do.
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

    // Nothing for the face of a door.
    std::optional<SurfaceId> surface_of(const Obstacle& obstacle) const {
        const auto number = static_cast<std::uint32_t>(&obstacle - obstacles_.items.data());
        return number < surface_count_ ? std::optional(SurfaceId{number}) : std::nullopt;
    }

private:
    friend class Rays;
    RayLoops loops_;
    std::uint32_t surface_count_;
    Obstacles obstacles_;
};

// For rays that stay within a region. The smaller that is, the less of the tree they walk.
class Rays {
public:
    Rays(const Scenery& scenery, const Box& region);

    // Only a surface that faces the light casts a shadow, so a light inside a brush shines out of it.
    bool in_shadow(const Vec3& point, const Vec3& light) const { return meets_any(point, light, false); }
    // Whether any surface lies between the two.
    bool are_parted(const Vec3& one, const Vec3& other) const { return meets_any(one, other, true); }

    // Ends each ray at the first surface that it meets, from either side. `direction` is a unit vector. Many
    // rays from neighbouring points take far less time than each by itself.
    void cast(const Vec3& direction, std::span<Ray> rays) const {
        scenery_.loops_.cast(scenery_.obstacles_, root_, direction, rays);
    }

private:
    bool meets_any(const Vec3& from, const Vec3& to, bool or_front) const;

    const Scenery& scenery_;
    BoxNode root_;
};

}  // namespace difbuild::compile::baking
