// Rays against a level's drawn surfaces. This is the only file that knows Embree.
#pragma once

#include <memory>

#include "compile/surfaces/surfaces.h"

namespace difbuild::compile {

// Thread-safe.
class Rays {
public:
    explicit Rays(const Surfaces& surfaces);
    ~Rays();

    // Only a surface that faces the light casts a shadow, so a light inside a brush shines out of it.
    bool in_shadow(const Vec3& point, const Vec3& light) const;

    struct Hit {
        SurfaceId surface{};
        double distance = 0;
    };
    // `direction` is a unit vector. Surfaces are hit from either side.
    std::optional<Hit> first_hit(const Vec3& from, const Vec3& direction, double reach) const;

private:
    struct Scene;
    std::unique_ptr<Scene> scene_;
};

}  // namespace difbuild::compile
