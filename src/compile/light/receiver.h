// A drawn surface as both lighting models see it, and the last step from its light to its lightmap.
#pragma once

#include "compile/light/lightmap.h"
#include "compile/light/smooth/bends.h"

namespace difbuild::compile::baking {

struct Level {
    const Solids& solids;
    const Shading& shading;
    const Surfaces& surfaces;
    const Lights& lights;
    const Bends* bends = nullptr;  // Only for smooth lighting.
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
    const Treatment& treatment;
    const Bend* bend;  // Null if it is shaded flat.
};

// On the scale of Colour, without ambient light. Each is empty where no light falls.
struct Direct {
    std::vector<Colour> normal;
    std::vector<Colour> alarm;
    std::vector<IntensityMap> animated;
    std::vector<Colour> least;     // What darker lumels are raised to, in the end.
    std::vector<double> openness;  // A factor for the ambient light.
    friend bool operator==(const Direct&, const Direct&) = default;
};

// Adds ambient light and glow.
Lightmap finish(const Lights& lights, const Receiver& receiver, const Direct& direct);

inline std::uint8_t to_byte(double value) {
    // The slack keeps a sum that should be whole from falling just short.
    return static_cast<std::uint8_t>(std::clamp(value + 1e-6, 0.0, 255.0));
}

}  // namespace difbuild::compile::baking
