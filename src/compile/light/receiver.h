// A drawn surface as both lighting models see it, and the last step from its light to its lightmap.
#pragma once

#include "compile/light/lightmap.h"

namespace difbuild::compile::baking {

struct Level {
    const Solids& solids;
    const Shading& shading;
    const Surfaces& surfaces;
    const Lights& lights;
};

// A lightmap is reused while its receiver is the same. So all that lighting reads about a surface must come
// from here, and be in the key that changes.cpp makes of this.
struct Receiver {
    Receiver(const Level& level, SurfaceId surface);

    // Around all the points that are sampled for it, which reach past the polygon.
    Box extent() const;

    Plane plane;
    Winding ring;
    LumelGrid grid;
    Colour glow;
    bool outside = false;  // The engine adds the mission's own ambient light there.
};

// On the scale of Colour, without ambient light. Each is empty where no light falls.
struct Direct {
    std::vector<Colour> normal;
    std::vector<Colour> alarm;
    std::vector<IntensityMap> animated;
    friend bool operator==(const Direct&, const Direct&) = default;
};

// Adds ambient light and glow. `openness` scales the ambient light of each lumel, unless it is empty.
Lightmap finish(const Lights& lights, const Receiver& receiver, const Direct& direct,
                const std::vector<double>& openness);

inline std::uint8_t to_byte(double value) {
    // The slack keeps a sum that should be whole from falling just short.
    return static_cast<std::uint8_t>(std::min(value + 1e-6, 255.0));
}

}  // namespace difbuild::compile::baking
