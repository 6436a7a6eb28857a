// What the lighting controls of a map come to. Only smooth lighting heeds these; see docs/lighting.md.
#pragma once

#include <string>

#include "compile/solids.h"

namespace difbuild::compile {

using Colour = Vec3;  // Red, green and blue, 0 to 255.

inline Colour brighter(const Colour& a, const Colour& b) {
    return {std::max(a.x, b.x), std::max(a.y, b.y), std::max(a.z, b.z)};
}

// How much of a light is lost in corners: `scale` times the occlusion to the power of `gain`.
struct Dirt {
    double scale = 0;
    double gain = 1;
    friend bool operator==(const Dirt&, const Dirt&) = default;
};

// Numbers the textures that lamps are copied across, from 1.
enum class GlowId : std::uint32_t { none };

// Of one emitter.
struct Steering {
    enum class Fade : std::uint8_t { by_falloffs, reciprocal, square, soft_square, none };

    Fade fade = Fade::by_falloffs;
    double unit = 0;        // The distance at which a reciprocal or a square is 1.
    double gain = 1;        // A factor for its colour. Below 0 it takes light away.
    bool is_least = false;  // It raises what is darker to its own light, and adds nothing.
    double deviance = 0;
    double angle_scale = 1;  // The share of its light that depends on the angle of incidence.
    Dirt dirt;
    // With a texture, it shines from above the faces that have that, and not from its origin.
    GlowId texture = GlowId::none;
    double offset = 0;
    bool along_normal = false;
};

// Light from infinitely far: the sun, or the dome of the sky.
struct Sun {
    Vec3 towards;
    double spread = 0;  // The angle from its middle to its rim, in radians.
    Colour colour;      // On a surface that faces it.
    double angle_scale = 1;
    Dirt dirt;
};

// How one face is lit.
struct Treatment {
    // It is shaded as one curve with those neighbours whose normals make at least this cosine with its own.
    double convex_cosine = 2;
    double concave_cosine = 2;
    Colour least;
    GlowId texture = GlowId::none;
    bool casts_shadow = true;
    bool bounces = true;
    bool takes_dirt = true;
    bool is_sky = false;  // Suns shine through it.

    bool has_phong() const { return convex_cosine <= 1; }
    friend bool operator==(const Treatment&, const Treatment&) = default;
};

// A face of a mesh, with the mesh's normals at its corners.
struct BentSide {
    SideId side{};
    std::vector<Vec3> normals;
    friend bool operator==(const BentSide&, const BentSide&) = default;
};

struct FaceSteering {
    std::vector<Treatment> treatments{Treatment{}};
    std::vector<std::uint32_t> of_side;  // Empty if all have the first.
    std::vector<BentSide> bent;          // By rising side.

    const Treatment& operator[](SideId side) const {
        return treatments[of_side.empty() ? 0 : of_side[index_of(side)]];
    }
    friend bool operator==(const FaceSteering&, const FaceSteering&) = default;
};

// What reaches every face.
struct WorldSteering {
    std::vector<Sun> suns;
    Colour least;
    Dirt least_dirt;
    std::optional<Dirt> ambient_dirt;  // Without this, ambient light gets the usual, shallow occlusion.
    double dirt_depth = 128;
    double dirt_angle = 88;  // In degrees.
    double bounce = 1;
    std::vector<std::vector<Vec3>> door_faces;  // Of the doors that cast shadows.
};

// A lighting control that the map uses. The anchor "control:N" names the line of the Nth.
struct ControlUse {
    std::string key;
    bool is_heeded = false;  // By smooth lighting, where it stands.
};

}  // namespace difbuild::compile
