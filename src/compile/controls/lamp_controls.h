// The controls of lamps, and those of worldspawn, which hold for all lamps and add the sun and the sky.
#pragma once

#include <map>

#include "compile/controls/controls.h"

namespace difbuild::compile {

// More are left out, with a warning.
constexpr std::size_t max_suns = 16;
constexpr std::size_t max_surface_lamps = 64;

// A texture that lamps are copied across.
struct Glow {
    std::string texture;  // In lower case, without its folder.
    Colour own;           // The light on its faces themselves.
    const Keys* lamp = nullptr;
};

class LampControls {
public:
    // Reads worldspawn's into `steering`.
    LampControls(const Keys& world, std::span<const Keys> entities, WorldSteering& steering);

    // What smooth lighting has in the place of one of the light's emitters, if it is not the same. A sun has
    // no emitter, so that reaches nothing. `has_own_reach` if the map gives the emitter's distances.
    std::optional<Emitter> steered(const Keys& light, Emitter emitter, const Colour& colour,
                                   bool has_own_reach);

    std::vector<Glow> glows;  // By GlowId, less one.

private:
    Dirt dirt_for(const Controls& keys, std::string_view key) const;
    void add_sun(const Keys& entity, const Sun& sun);
    void read_sky(const Controls& world);
    std::optional<Vec3> aim_of(const Controls& keys) const;
    bool read_as_sun(const Controls& keys, const Emitter& emitter, const Colour& colour);
    void read_fade(const Controls& keys, std::optional<double> reach, Emitter& emitter) const;
    void read_surface(const Controls& keys, const Colour& colour, Emitter& emitter);

    WorldSteering& steering_;
    std::multimap<std::string, Vec3> places_;  // Of the entities that have names.
    std::set<std::uint32_t> sun_entities_;
    std::set<std::uint32_t> surface_entities_;
    bool all_take_dirt_ = false;
    Dirt dirt_;
    double angle_scale_ = 1;
    double gain_ = 1;
    double haste_ = 1;  // A factor for distances.
};

}  // namespace difbuild::compile
