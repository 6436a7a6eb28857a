// Rays against some of a level's surfaces. This is the only file that knows Embree.
#pragma once

#include <memory>

#include "compile/surfaces/surfaces.h"

struct RTCDeviceTy;

namespace difbuild::compile::baking {

// What several Rays share. It must outlive them.
class RayTracer {
public:
    RayTracer();
    RayTracer(const RayTracer&) = delete;
    RayTracer& operator=(const RayTracer&) = delete;
    ~RayTracer();

private:
    friend class Rays;
    RTCDeviceTy* device_;
};

// Thread-safe. The answers depend on the corners and the order of all the scenery, and on nothing else.
class Rays {
public:
    Rays(const RayTracer& tracer, const Surfaces& surfaces, const std::vector<SurfaceId>& scenery);
    ~Rays();

    // Only a surface that faces the light casts a shadow, so a light inside a brush shines out of it.
    bool in_shadow(const Vec3& point, const Vec3& light) const;

    struct Hit {
        SurfaceId surface{};
        double distance = 0;
        bool on_front = false;
    };
    // `direction` is a unit vector. Surfaces are hit from either side.
    std::optional<Hit> first_hit(const Vec3& from, const Vec3& direction, double reach) const;

private:
    struct Scene;
    std::unique_ptr<Scene> scene_;
};

}  // namespace difbuild::compile::baking
