#include "compile/light/lamps.h"

#include <tuple>

#include "base/data/elementary.h"
#include "base/data/serial.h"
#include "compile/light/surface_lamps.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::baking {
namespace {

void add_scaled(std::vector<Colour>& sum, const std::vector<double>& shares, const Colour& colour) {
    sum.resize(shares.size());
    for (std::size_t i = 0; i < shares.size(); ++i) sum[i] += colour * shares[i];
}

Vec3 nearest_in(const Box& box, const Vec3& point) {
    return {std::min(std::max(point.x, box.min.x), box.max.x),
            std::min(std::max(point.y, box.min.y), box.max.y),
            std::min(std::max(point.z, box.min.z), box.max.z)};
}

double faded(const Steering& steering, double distance) {
    using Fade = Steering::Fade;
    if (steering.fade == Fade::none) return 1;
    const double units = distance / steering.unit + (steering.fade == Fade::soft_square ? 1 : 0);
    const double divisor = steering.fade == Fade::reciprocal ? units : units * units;
    // Beyond twice white, a lumel shows no more, and would only throw sparks where its light bounces.
    return 1 / std::max(divisor, std::min(1.0, std::abs(steering.gain) / 2));
}

}  // namespace

double strength(const Emitter& emitter, const Vec3& point) {
    const Vec3 ray = point - emitter.origin;
    const double distance = length(ray);
    if (distance > emitter.falloff2) return 0;
    double result = 1;
    if (emitter.steering.fade != Steering::Fade::by_falloffs) {
        result = faded(emitter.steering, distance);
    } else if (distance > emitter.falloff1) {
        result = 1 - (distance - emitter.falloff1) / (emitter.falloff2 - emitter.falloff1);
        // 1 / distance, shifted and scaled to run from 1 to 0 as well, is the line times this.
        if (emitter.inverse) result *= std::min(1.0, std::max(emitter.falloff1, 1.0) / distance);
    }
    if (!emitter.spot || distance == 0) return result;
    const double angle = elementary::acos(std::clamp(dot(ray, emitter.axis) / distance, -1.0, 1.0));
    if (angle <= emitter.inner_angle) return result;
    if (angle > emitter.outer_angle) return 0;
    return result * (1 - (angle - emitter.inner_angle) / (emitter.outer_angle - emitter.inner_angle));
}

void raise_to(const Colour& colour, const std::vector<double>& shares, Direct& direct) {
    direct.least.resize(shares.size());
    for (std::size_t i = 0; i < shares.size(); ++i)
        direct.least[i] = brighter(direct.least[i], colour * shares[i]);
}

void add_light(const Lamp& lamp, const std::vector<double>& shares, Direct& direct) {
    if (lamp.emitter.steering.is_least && lamp.normal) return raise_to(lamp.colour, shares, direct);
    if (lamp.normal) add_scaled(direct.normal, shares, lamp.colour);
    if (lamp.alarm) add_scaled(direct.alarm, shares, lamp.colour);
    if (!lamp.animated) return;
    std::vector<IntensityMap>& maps = direct.animated;
    if (maps.empty() || maps.back().light != lamp.light || maps.back().state != lamp.state)
        maps.push_back({lamp.light, lamp.state, std::vector<std::uint8_t>(shares.size())});
    std::vector<std::uint8_t>& lumels = maps.back().lumels;
    for (std::size_t i = 0; i < shares.size(); ++i) lumels[i] = to_byte(lumels[i] + 255 * shares[i]);
}

bool Lamps::Keyed::operator<(const Keyed& other) const {
    return std::tie(lamp.light, lamp.state, key.low, key.high) <
           std::tie(other.lamp.light, other.lamp.state, other.key.low, other.key.high);
}

Lamps::Lamps(const std::vector<Lamp>& lamps) : lamps_(ordered(lamps)), tree_(reaches()) {}

Lamps Lamps::of(const Level& level, ShinesIn lighting) {
    const Lights& lights = level.lights;
    std::vector<Lamp> lamps;
    lamps.reserve(lights.fixed.size());
    const auto add = [&](const Lamp& lamp) {
        const Emitter& emitter = lamp.emitter;
        if (emitter.shines_in != ShinesIn::both && (emitter.shines_in != lighting || emitter.falloff2 <= 0))
            return;
        if (emitter.steering.texture != GlowId::none) return add_surface_lamps(level, lamp, lamps);
        lamps.push_back(lamp);
    };
    for (const StaticLight& light : lights.fixed)
        add({light.emitter, light.colour, light.normal, light.alarm});
    for (std::uint32_t light = 0; light < lights.animated.size(); ++light) {
        const auto& states = lights.animated[light].states;
        for (std::uint32_t state = 0; state < states.size(); ++state) {
            for (const Emitter& emitter : states[state].emitters)
                add({.emitter = emitter, .animated = true, .light = light, .state = state});
        }
    }
    return Lamps(lamps);
}

std::vector<Lamps::Keyed> Lamps::ordered(const std::vector<Lamp>& lamps) {
    std::vector<Keyed> keyed;
    keyed.reserve(lamps.size());
    for (const Lamp& lamp : lamps) keyed.push_back({lamp, hash_of(encode(lamp))});
    std::sort(keyed.begin(), keyed.end());
    return keyed;
}

std::vector<Box> Lamps::reaches() const {
    std::vector<Box> boxes;
    boxes.reserve(lamps_.size());
    for (const Keyed& keyed : lamps_) {
        const Emitter& emitter = keyed.lamp.emitter;
        boxes.push_back(Box{emitter.origin, emitter.origin}.grown(std::max(emitter.falloff2, 0.0)));
    }
    return boxes;
}

void Lamps::find(const Plane& plane, const Box& box, std::vector<std::uint32_t>& found, bool is_bent) const {
    found.clear();
    tree_.each(box, [&](std::uint32_t lamp) {
        const Emitter& emitter = lamps_[lamp].lamp.emitter;
        const double height = plane.distance(emitter.origin), reach = emitter.falloff2;
        const bool is_in_front = height + emitter.steering.deviance > geometry::tolerance::rounding;
        if ((is_in_front || is_bent) && height < reach &&
            length_squared(nearest_in(box, emitter.origin) - emitter.origin) <= reach * reach)
            found.push_back(lamp);
    });
    std::sort(found.begin(), found.end());
}

Lamps Lamps::differing_from(const Lamps& other) const {
    std::vector<Keyed> keyed;
    std::set_symmetric_difference(lamps_.begin(), lamps_.end(), other.lamps_.begin(), other.lamps_.end(),
                                  std::back_inserter(keyed));
    std::vector<Lamp> lamps;
    lamps.reserve(keyed.size());
    for (const Keyed& one : keyed) lamps.push_back(one.lamp);
    return Lamps(lamps);
}

}  // namespace difbuild::compile::baking
