// A level's lights, with every class of the map reduced to emitters.
#pragma once

#include "compile/steering.h"

namespace difbuild::compile {

// A lamp with controls has two emitters, one for each lighting.
enum class ShinesIn : std::uint8_t { both, classic, smooth };

struct Emitter {
    Vec3 origin;
    double falloff1 = 0;
    double falloff2 = 0;
    bool inverse = false;  // Fades with inverse distance instead of linearly.
    bool spot = false;
    bool by_incidence = false;  // Classic lighting too weighs it by the cosine of the angle of incidence.
    Vec3 axis;
    double inner_angle = 0;
    double outer_angle = 0;
    ShinesIn shines_in = ShinesIn::both;
    Steering steering;
};

struct StaticLight {
    Emitter emitter;
    Colour colour;
    bool normal = true;
    bool alarm = false;
};

struct AnimatedLight {
    enum Flag : std::uint32_t { auto_start = 1, loop = 2, flicker = 4, alarm = 8 };
    struct State {
        Colour colour;
        double seconds = 0;
        std::vector<Emitter> emitters;
    };
    std::string name;
    std::uint32_t flags = 0;
    std::vector<State> states;
};

struct Lights {
    Colour ambient;
    Colour alarm_ambient;
    bool has_alarm = false;
    bool white = false;  // Moving parts are not lit.
    std::vector<StaticLight> fixed;
    std::vector<AnimatedLight> animated;           // Those that scripts start come first.
    std::vector<std::pair<BrushId, Colour>> glow;  // By rising id.
    // The file cannot express a sheet that spans less than one world unit.
    std::uint32_t least_sheet_side = 32;
    FaceSteering faces;
    WorldSteering world;
    std::vector<ControlUse> controls;
};

}  // namespace difbuild::compile
