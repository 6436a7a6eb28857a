#include "compile/parse/light_entities.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/data/elementary.h"
#include "base/data/serial.h"
#include "base/text/text.h"

namespace difbuild::compile {
namespace {

using State = AnimatedLight::State;

constexpr int max_states = 32;
constexpr int max_distance = 1 << 23;
constexpr int max_steps = 1000;
constexpr double max_seconds = 86400;
constexpr double max_intensity = 100'000;

Emitter emitter_of(const Keys& light) {
    Emitter emitter{light.origin()};
    emitter.falloff2 = light.integer("falloff2", -max_distance, max_distance);
    emitter.falloff1 =
        std::min<double>(light.integer("falloff1", -max_distance, max_distance), emitter.falloff2);
    return emitter;
}

double seconds_of(const Keys& light, std::string_view key) {
    return std::clamp(light.real(key), 0.0, max_seconds);
}

class LightReader {
public:
    LightReader(std::span<const Keys> entities, LampControls& controls, Lights& lights)
        : controls_(controls), lights_(lights) {
        for (const Keys& entity : entities) {
            if (entity.is("target")) targets_.emplace(lower(entity.text("name")), entity.origin());
            if (entity.is("light_emitter_point") || entity.is("light_emitter_spot"))
                emitters_[lower(entity.text("target"))].push_back(&entity);
        }
    }

    void read(const Keys& light) {
        if (light.is("light_omni")) {
            add_static(light, emitter_of(light), light.colour(colour_key(light)));
        } else if (light.is("light_spot")) {
            read_spot(light);
        } else if (light.is("light_constructor")) {
            read_constructors(light);
        } else if (light.is("light")) {
            read_general(light);
        } else if (light.is("light_runway")) {
            read_runway(light);
        } else {
            read_blinking(light);
        }
    }

    void warn_of_stray_emitters() const {
        for (const auto& [name, emitters] : emitters_) {
            if (std::find(claimed_.begin(), claimed_.end(), name) != claimed_.end()) continue;
            for (const Keys* emitter : emitters)
                emitter->warning("target",
                                 "this emitter does not shine; set its target to the name of a light");
        }
    }

private:
    static std::string_view colour_key(const Keys& light) {
        if (light.has("color")) return "color";
        if (light.has("_color")) return "_color";
        return split(light.text("_light"), " ").size() >= 3 ? "_light" : "color";
    }

    std::optional<Vec3> target_of(const Keys& light) const {
        const auto found = targets_.find(lower(light.text("target")));
        if (light.has("target") && found != targets_.end() && found->second != light.origin())
            return found->second;
        light.warning(
            "target",
            fmt::format("this light is left out, as it points at nothing; add a target entity named "
                        "\"{}\" away from it",
                        light.text("target")),
            "no target");
        return std::nullopt;
    }

    static double period_of(const Keys& light) { return std::ldexp(2.0, -light.integer("speed", 0, 10)); }

    void read_spot(const Keys& light) {
        const auto target = target_of(light);
        if (!target) return;
        Emitter emitter = emitter_of(light);
        const double distance = length(*target - emitter.origin);
        emitter.spot = true;
        emitter.axis = (*target - emitter.origin) / distance;
        emitter.inner_angle = elementary::atan2(light.integer("distance1", 0, max_distance), distance);
        emitter.outer_angle = elementary::atan2(light.integer("distance2", 0, max_distance), distance);
        add_static(light, emitter, light.colour(colour_key(light)));
    }

    void read_constructors(const Keys& light) {
        Emitter emitter{.origin = light.origin(), .by_incidence = true};
        emitter.falloff2 = std::clamp<double>(light.real("falloff2"), 0, max_distance);
        emitter.falloff1 = std::clamp(light.real("falloff1"), 0.0, emitter.falloff2);
        if (light.has("direction") && !aim(light, emitter)) return;
        const double percent = std::clamp(light.real("intensity"), 0.0, max_intensity);
        add_static(light, emitter, light.colour("color") * (percent / 100));
    }

    // Makes it a cone. False after an error.
    static bool aim(const Keys& source, Emitter& emitter) {
        const Vec3 direction = source.vector("direction");
        if (direction == Vec3{}) {
            source.error("direction", "direction is 0 0 0; write where it points");
            return false;
        }
        emitter.spot = true;
        emitter.axis = normalized(direction);
        emitter.inner_angle = source.real("theta");
        emitter.outer_angle = source.real("phi");
        return true;
    }

    void read_blinking(const Keys& light) {
        std::vector<State> states;
        const auto add = [&, emitter = emitter_of(light)](int colour, double seconds) {
            states.push_back({light.colour(fmt::format("color{}", colour)), seconds, {emitter}});
        };
        if (light.is("light_pulse2")) {
            add(1, seconds_of(light, "attack"));
            add(2, seconds_of(light, "sustain1"));
            add(2, seconds_of(light, "decay"));
            add(1, seconds_of(light, "sustain2"));
        } else {
            const double period = period_of(light);
            for (int colour = 1; colour <= (light.is("light_flicker") ? 5 : 2); ++colour) {
                add(colour, period);
                // The engine fades between states, so a strobe holds each colour and then jumps.
                if (light.is("light_strobe")) add(colour, 0);
            }
        }
        add_animated(light, light.is("light_flicker") ? AnimatedLight::flicker : AnimatedLight::loop, states);
    }

    void read_runway(const Keys& light) {
        const auto target = target_of(light);
        if (!target) return;
        const int steps = light.integer("steps", 0, max_steps);
        const State first{light.colour("color"), period_of(light), {emitter_of(light)}};
        std::vector<State> states(steps + 2, first);
        for (int i = 0; i < steps + 2; ++i)
            states[i].emitters[0].origin += (*target - light.origin()) * (i / (steps + 1.0));
        if (light.real("pingpong") != 0) {
            for (int i = steps; i > 0; --i) states.push_back(State(states[i]));
        }
        add_animated(light, AnimatedLight::loop, states);
    }

    static std::vector<State> states_of(const Keys& light) {
        const int own = light.integer("state", 0, max_states - 1);
        std::vector<State> states(own + 1, {{255, 255, 255}, 1});
        states[own] = {light.colour(colour_key(light)), seconds_of(light, "duration")};
        for (const map::Property& property : light.entity().properties) {
            const std::string key = lower(property.key);
            const std::size_t mark = key.find('_');
            if (!key.starts_with("state") || mark == std::string::npos) continue;
            const auto index = parse_integer(std::string_view(key).substr(5, mark - 5));
            if (!index || *index < 0 || *index >= max_states) continue;
            if (*index >= std::ssize(states)) states.resize(*index + 1, {{255, 255, 255}, 1});
            if (key.ends_with("_color")) states[*index].colour = light.colour(key);
            if (key.ends_with("_duration")) states[*index].seconds = seconds_of(light, key);
        }
        return states;
    }

    static void attach(const Keys& source, std::vector<State>& states) {
        Emitter emitter = emitter_of(source);
        emitter.inverse = source.integer("falloff_type", 0, 1) == 0;
        if (source.is("light_emitter_spot") && !aim(source, emitter)) return;
        states[source.integer("state_index", 0, static_cast<int>(states.size()) - 1)].emitters.push_back(
            emitter);
    }

    static void set_reach(const Keys& light, Emitter& emitter) {
        if (const auto reach = parse_number(trim(light.text("light")))) {
            emitter.falloff2 = std::min<double>(*reach, max_distance);
            return;
        }
        light.warning(
            "light",
            fmt::format("light is \"{:.60}\", and is ignored; write one number, with a decimal point "
                        "if it has a fraction",
                        light.text("light")),
            "reach");
    }

    void read_general(const Keys& light) {
        std::vector<State> states = states_of(light);
        const auto emitters = emitters_.find(lower(light.text("name")));
        if (light.has("name") && emitters != emitters_.end()) {
            claimed_.push_back(emitters->first);
            for (const Keys* emitter : emitters->second) attach(*emitter, states);
        } else {
            Emitter emitter = emitter_of(light);
            // In Quake's maps this is the brightness, which falls by one for each unit of distance.
            if (light.has("light") && !light.has("falloff2")) set_reach(light, emitter);
            for (State& state : states) state.emitters.push_back(emitter);
        }
        if (states.size() == 1) {
            for (const Emitter& emitter : states[0].emitters) add_static(light, emitter, states[0].colour);
            return;
        }
        // Engines play only these: a ramp that a script starts, a loop and a flicker.
        const auto flags = static_cast<std::uint32_t>(light.integer("spawnflags", 0, INT32_MAX)) & 7;
        const std::uint32_t looped = flags != 0 ? std::uint32_t{AnimatedLight::loop} : 0;
        add_animated(light, (flags & AnimatedLight::flicker) != 0 ? AnimatedLight::flicker : looped, states);
    }

    int alarm_type_of(const Keys& light) {
        const int type = light.integer("alarm_type", 0, 2);
        lights_.has_alarm = lights_.has_alarm || type != 0;
        return type;
    }

    // The emitter itself, or one for each lighting.
    std::vector<Emitter> steered(const Keys& light, Emitter emitter, const Colour& colour) {
        const bool has_own_reach =
            light.has("falloff2") || (light.has("name") && emitters_.contains(lower(light.text("name"))));
        std::optional<Emitter> smooth = controls_.steered(light, emitter, colour, has_own_reach);
        if (!smooth) return {emitter};
        emitter.shines_in = ShinesIn::classic;
        smooth->shines_in = ShinesIn::smooth;
        return {emitter, *smooth};
    }

    void add_static(const Keys& light, const Emitter& emitter, const Colour& colour) {
        const int type = alarm_type_of(light);
        for (const Emitter& one : steered(light, emitter, colour)) {
            if (one.falloff2 > 0) lights_.fixed.push_back({one, colour, type != 1, type != 0});
        }
    }

    void add_animated(const Keys& light, std::uint32_t playback, std::vector<State> states) {
        double seconds = 0;
        for (State& state : states) {
            seconds += state.seconds;
            // Its colour changes, so none of it can be baked in.
            for (const Emitter& emitter : std::exchange(state.emitters, {}))
                append_slice(state.emitters, steered(light, emitter, {}));
        }
        if (seconds < 0.001) return light.error("", "this light's states take no time; give one a duration");
        const std::uint32_t flags =
            playback | (light.integer("spawnflags", 0, INT32_MAX) & AnimatedLight::auto_start);
        const int type = alarm_type_of(light);
        if (type != 1) merge({light.stored_text("name"), flags, states});
        if (type != 0) merge({light.stored_text("name"), flags | AnimatedLight::alarm, states});
    }

    // Lights that play alike are one to the engine, unless a script has to tell them apart by name.
    void merge(const AnimatedLight& light) {
        std::string likeness = encode(light.flags);
        for (const State& state : light.states) likeness += encode(state.colour) + encode(state.seconds);
        if ((light.flags & AnimatedLight::auto_start) == 0) likeness += lower(light.name);
        const auto [entry, is_new] = alike_.emplace(likeness, lights_.animated.size());
        if (is_new) return lights_.animated.push_back(light);
        for (std::size_t i = 0; i < light.states.size(); ++i)
            append_slice(lights_.animated[entry->second].states[i].emitters, light.states[i].emitters);
    }

    LampControls& controls_;
    Lights& lights_;
    std::map<std::string, Vec3> targets_;
    std::map<std::string, std::vector<const Keys*>> emitters_;  // By the name of their light.
    std::vector<std::string> claimed_;
    std::map<std::string, std::size_t> alike_;
};

}  // namespace

bool is_light(const Keys& entity) {
    const std::string name = lower(entity.class_name());
    return entity.known() && name.starts_with("light") && !name.starts_with("light_emitter");
}

void read_lights(std::span<const Keys> entities, LampControls& controls, Lights& lights) {
    LightReader reader(entities, controls, lights);
    for (const Keys& entity : entities) {
        if (is_light(entity)) reader.read(entity);
    }
    reader.warn_of_stray_emitters();
    std::stable_partition(lights.animated.begin(), lights.animated.end(), [](const AnimatedLight& light) {
        return (light.flags & AnimatedLight::auto_start) == 0;
    });
}

}  // namespace difbuild::compile
