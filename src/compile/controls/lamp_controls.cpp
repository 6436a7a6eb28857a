#include "compile/controls/lamp_controls.h"

#include <fmt/core.h>

#include <numbers>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using Fade = Steering::Fade;
using geometry::tolerance::world_extent;

constexpr double quarter_turn = std::numbers::pi / 2;
constexpr double full = 255;
// The brightness of a Quake light that gives none, and the distance at which its inverse laws give that.
constexpr double quake_brightness = 300;
constexpr double quake_unit = 128;
constexpr double least_rate = 0.001, most_factor = 1000;

double half_in_radians(double degrees) {
    return degrees * (std::numbers::pi / 360);
}

// Quake's tools take 0 and less for "not set".
std::optional<double> positive(const Controls& keys, std::string_view key, double most) {
    const std::optional<double> value = keys.number(key, -most, most);
    return value > 0 ? std::optional(std::max(*value, least_rate)) : std::nullopt;
}

std::optional<Vec3> place_of(const Keys& entity) {
    Diagnostics unheard;  // It is reported where it matters.
    const Vec3 origin = Keys(entity.entity(), 0, unheard).origin();
    return entity.has("origin") && !unheard.failed() ? std::optional(origin) : std::nullopt;
}

}  // namespace

LampControls::LampControls(const Keys& world, std::span<const Keys> entities, WorldSteering& steering)
    : steering_(steering) {
    for (const Keys& entity : entities) {
        const std::string_view key = entity.is("target") && entity.has("name") ? "name" : "targetname";
        if (const auto place = entity.has(key) ? place_of(entity) : std::nullopt)
            places_.emplace(lower(trim(entity.text(key))), *place);
    }
    const Controls keys(world);
    angle_scale_ = keys.number("_anglescale", 0, 1).value_or(1);
    gain_ = 2 * positive(keys, "_range", most_factor).value_or(0.5);
    haste_ = positive(keys, "_dist", most_factor).value_or(1);

    const std::optional<bool> dirt = keys.choice("_dirt");
    all_take_dirt_ = dirt.value_or(false);
    dirt_ = {keys.number("_dirtscale", 0, 100).value_or(1), positive(keys, "_dirtgain", 100).value_or(1)};
    steering.dirt_depth = positive(keys, "_dirtdepth", 4096).value_or(steering.dirt_depth);
    steering.dirt_angle = keys.number("_dirtangle", 1, 90).value_or(steering.dirt_angle);
    const auto has = [&](const char* key) { return keys.has(key); };
    if (dirt || std::ranges::any_of(std::array{"_dirtscale", "_dirtgain", "_dirtdepth", "_dirtangle"}, has))
        steering.ambient_dirt = dirt.value_or(true) ? dirt_ : Dirt{};

    const bool bounces = keys.number("_bounce", -1, most_factor).value_or(1) > 0;
    steering.bounce = bounces ? keys.number("_bouncescale", 0, 100).value_or(1) : 0;
    steering.least =
        keys.colour("_minlight_color") * (keys.number("_minlight", 0, most_brightness).value_or(0) / full);
    steering.least_dirt = dirt_for(keys, "_minlight_dirt");
    read_sky(keys);
}

Dirt LampControls::dirt_for(const Controls& keys, std::string_view key) const {
    if (!keys.choice(key).value_or(all_take_dirt_)) return {};
    return {keys.number("_dirtscale", 0, 100).value_or(dirt_.scale),
            positive(keys, "_dirtgain", 100).value_or(dirt_.gain)};
}

void LampControls::add_sun(const Keys& entity, const Sun& sun) {
    if (sun.colour == Colour{}) return;
    if (steering_.suns.size() < max_suns) return steering_.suns.push_back(sun);
    entity.warning("", fmt::format("this sun is left out, as a map may have {}; delete some", max_suns),
                   "suns");
}

void LampControls::read_sky(const Controls& world) {
    const auto add = [&](const std::string& key, const Vec3& towards, double spread, std::string_view dirt) {
        const double brightness = world.number(key, -most_brightness, most_brightness).value_or(0);
        add_sun(world.entity, {towards, spread, world.colour(key + "_color") * (gain_ * brightness / full),
                               angle_scale_, dirt_for(world, dirt)});
    };
    add("_sunlight", -world.heading("_sunlight_mangle").value_or(Vec3{0, 0, -1}),
        half_in_radians(world.number("_sunlight_penumbra", 0, 180).value_or(0)), "_sunlight_dirt");
    add("_sunlight2", {0, 0, 1}, quarter_turn, "_sunlight2_dirt");
    add("_sunlight3", {0, 0, -1}, quarter_turn, "_sunlight2_dirt");
}

// Each copy of a prefab brings an entity of the same name, so the nearest one counts.
std::optional<Vec3> LampControls::aim_of(const Controls& keys) const {
    if (!keys.has("target")) return keys.heading("mangle");
    const Vec3 origin = keys.entity.origin();
    const auto [first, last] = places_.equal_range(lower(keys.text("target")));
    const auto nearest = std::ranges::min_element(
        first, last, {}, [&](const auto& entry) { return length_squared(entry.second - origin); });
    if (nearest != last && length(nearest->second - origin) > geometry::tolerance::rounding)
        return normalized(nearest->second - origin);
    keys.entity.warning(
        "target",
        fmt::format("this light's target is ignored; add a target entity named \"{:.60}\" away from it",
                    keys.text("target")),
        "no target");
    return keys.heading("mangle");
}

bool LampControls::read_as_sun(const Controls& keys, const Emitter& emitter, const Colour& colour) {
    const Steering& steering = emitter.steering;
    Sun sun{{0, 0, 1}, quarter_turn, colour * steering.gain, steering.angle_scale, steering.dirt};
    if (keys.choice("_sun").value_or(false)) {
        if (emitter.spot) sun.towards = -emitter.axis;
        sun.spread = half_in_radians(std::min(steering.deviance, 180.0));
    } else if (keys.choice("_sunlight3").value_or(false)) {
        sun.towards.z = -1;
    } else if (!keys.choice("_sunlight2").value_or(false)) {
        return false;
    }
    if (sun_entities_.insert(keys.entity.number()).second) add_sun(keys.entity, sun);
    return true;
}

// `reach` replaces the emitter's own distances.
void LampControls::read_fade(const Controls& keys, std::optional<double> reach, Emitter& emitter) const {
    Steering& steering = emitter.steering;
    const auto delay = static_cast<int>(keys.number("delay", 0, 5).value_or(0));
    double rate = haste_ * positive(keys, "wait", most_factor).value_or(1);
    if (delay == 0) {
        if (const auto falloff = positive(keys, "_falloff", world_extent)) {
            reach = falloff;
            rate = 1;
        }
        emitter.falloff1 = reach ? 0 : emitter.falloff1 / rate;
        emitter.falloff2 = std::min(reach.value_or(emitter.falloff2) / rate, world_extent);
        return;
    }
    constexpr std::array fades{Fade::reciprocal, Fade::square, Fade::none, Fade::none, Fade::soft_square};
    steering.fade = fades.at(delay - 1);
    steering.is_least = delay == 4;
    steering.unit = quake_unit / rate;
    // It ends where it gives less than half a step.
    const double steps = 2 * full * std::abs(steering.gain);
    const double units = steering.fade == Fade::reciprocal ? steps : std::sqrt(steps);
    emitter.falloff2 =
        steering.fade == Fade::none ? world_extent : std::min(units * steering.unit, world_extent);
}

void LampControls::read_surface(const Controls& keys, const Colour& colour, Emitter& emitter) {
    if (surface_entities_.size() < max_surface_lamps) surface_entities_.insert(keys.entity.number());
    if (!surface_entities_.contains(keys.entity.number())) {
        emitter.falloff2 = 0;
        return keys.entity.warning(
            "_surface",
            fmt::format("this light is left out, as {} may have _surface; delete some", max_surface_lamps),
            "surface lamps");
    }
    const std::string texture = lower(name_of(normal_path(keys.text("_surface"))));
    auto glow = std::ranges::find(glows, texture, &Glow::texture);
    if (glow == glows.end()) glow = glows.insert(glow, {texture, {}, &keys.entity});
    Steering& steering = emitter.steering;
    glow->own = brighter(glow->own, colour * std::min(steering.gain, 1.0));
    steering.texture = static_cast<GlowId>(glow - glows.begin() + 1);
    steering.offset = keys.number("_surface_offset", 0.25, 4096).value_or(2);
    steering.along_normal = keys.choice("_surface_spotlight").value_or(false);
}

std::optional<Emitter> LampControls::steered(const Keys& light, Emitter emitter, const Colour& colour,
                                             bool has_own_reach) {
    const Controls keys(light);
    if (!keys.any() && !all_take_dirt_ && angle_scale_ == 1 && gain_ == 1 && haste_ == 1) return std::nullopt;
    const bool is_quakes = keys.any() && light.is("light") && !has_own_reach;
    // Elsewhere a value that is no number has had its warning.
    const std::optional<double> written = keys.any() ? parse_number(keys.text("light")) : std::nullopt;
    const double brightness =
        std::clamp(written.value_or(is_quakes ? quake_brightness : full), -most_brightness, most_brightness);
    Steering& steering = emitter.steering;
    steering.gain = gain_ * brightness / full;
    steering.deviance = keys.number("_deviance", 0, 4096).value_or(0);
    steering.angle_scale = keys.number("_anglescale", 0, 1).value_or(angle_scale_);
    steering.dirt = dirt_for(keys, "_dirt");
    read_fade(keys, is_quakes ? std::optional(std::abs(brightness)) : std::nullopt, emitter);
    if (keys.has("_surface")) read_surface(keys, colour, emitter);

    const std::optional<Vec3> aim = aim_of(keys);
    if (aim || steering.along_normal) {
        const double angle = positive(keys, "angle", 360).value_or(40);
        emitter.spot = true;
        emitter.axis = aim.value_or(Vec3{0, 0, -1});
        emitter.outer_angle = half_in_radians(angle);
        emitter.inner_angle =
            half_in_radians(std::min(angle, positive(keys, "_softangle", 360).value_or(angle)));
    }
    if (read_as_sun(keys, emitter, colour)) emitter.falloff2 = 0;
    return emitter;
}

}  // namespace difbuild::compile
