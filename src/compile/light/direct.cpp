#include "compile/light/direct.h"

#include "base/data/elementary.h"
#include "base/threads/parallel.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t surfaces_per_task = 32;

std::uint8_t to_byte(double value) {
    // The slack keeps a sum that should be whole from falling just short.
    return static_cast<std::uint8_t>(std::min(value + 1e-6, 255.0));
}

void add_scaled(std::vector<Colour>& sum, const std::vector<double>& shares, const Colour& colour) {
    sum.resize(shares.size());
    for (std::size_t i = 0; i < shares.size(); ++i) sum[i] += colour * shares[i];
}

std::vector<Rgb> lumels_of(const std::vector<Colour>& direct, const Colour& ambient,
                           const std::vector<double>& openness, const Colour& glow) {
    std::vector<Rgb> lumels(std::max({direct.size(), openness.size(), std::size_t{1}}));
    for (std::size_t i = 0; i < lumels.size(); ++i) {
        const Colour sum =
            ambient * (openness.empty() ? 1 : openness[i]) + glow + (direct.empty() ? Colour{} : direct[i]);
        lumels[i] = {to_byte(sum.x), to_byte(sum.y), to_byte(sum.z)};
    }
    if (std::equal(lumels.begin() + 1, lumels.end(), lumels.begin())) lumels.resize(1);
    return lumels;
}

}  // namespace

Receiver::Receiver(const Level& level, SurfaceId surface)
    : id(surface),
      plane(level.solids.plane(level.surfaces.items[id].side)),
      ring(level.surfaces.corners(id)),
      grid(LumelGrid::over(
          ring, plane.normal,
          level.shading.brushes[level.solids.sides[level.surfaces.items[id].side].brush].lumel)),
      middle(geometry::centre(ring)) {}

std::optional<Vec3> Receiver::edge_near(const Vec3& point, double lift) const {
    const Vec3 nearest = geometry::nearest_point(ring, plane, point);
    if (length_squared(nearest - point) < 2 * lift * lift) return std::nullopt;
    const Vec3 inwards = middle - nearest;
    return nearest + inwards * std::min(1.0, 4 * lift / length(inwards)) + plane.normal * lift;
}

double strength(const Emitter& emitter, const Vec3& point) {
    const Vec3 ray = point - emitter.origin;
    const double distance = length(ray);
    if (distance > emitter.falloff2) return 0;
    double result = 1;
    if (distance > emitter.falloff1) {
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

Lamps::Lamps(const Lights& lights) : lamps_(lamps_of(lights)), tree_(reaches()) {}

std::vector<Lamps::Lamp> Lamps::lamps_of(const Lights& lights) {
    std::vector<Lamp> lamps;
    lamps.reserve(lights.fixed.size());
    for (const StaticLight& light : lights.fixed) lamps.push_back({&light.emitter, &light});
    for (std::uint32_t light = 0; light < lights.animated.size(); ++light) {
        const auto& states = lights.animated[light].states;
        for (std::uint32_t state = 0; state < states.size(); ++state) {
            for (const Emitter& emitter : states[state].emitters)
                lamps.push_back({&emitter, nullptr, light, state});
        }
    }
    return lamps;
}

std::vector<Box> Lamps::reaches() const {
    std::vector<Box> boxes;
    boxes.reserve(lamps_.size());
    for (const Lamp& lamp : lamps_)
        boxes.push_back(
            Box{lamp.emitter->origin, lamp.emitter->origin}.grown(std::max(lamp.emitter->falloff2, 0.0)));
    return boxes;
}

Direct Lamps::sum(const Receiver& receiver, const Box& box, const Shine& shine) const {
    std::vector<std::uint32_t> near;
    tree_.each(box, [&](std::uint32_t lamp) {
        const double height = receiver.plane.distance(emitter(lamp).origin);
        if (height > geometry::tolerance::rounding && height < emitter(lamp).falloff2) near.push_back(lamp);
    });
    std::sort(near.begin(), near.end());

    Direct direct;
    std::vector<double> shares;
    for (const std::uint32_t i : near) {
        if (!shine(i, shares)) continue;
        const Lamp& lamp = lamps_[i];
        if (lamp.fixed != nullptr) {
            if (lamp.fixed->normal) add_scaled(direct.normal, shares, lamp.fixed->colour);
            if (lamp.fixed->alarm) add_scaled(direct.alarm, shares, lamp.fixed->colour);
            continue;
        }
        if (direct.animated.empty() || direct.animated.back().light != lamp.light ||
            direct.animated.back().state != lamp.state)
            direct.animated.push_back({lamp.light, lamp.state, std::vector<std::uint8_t>(shares.size())});
        std::vector<std::uint8_t>& lumels = direct.animated.back().lumels;
        for (std::size_t k = 0; k < shares.size(); ++k) lumels[k] = to_byte(lumels[k] + 255 * shares[k]);
    }
    return direct;
}

Lightmap finish(const Level& level, const Receiver& receiver, Direct&& direct,
                const std::vector<double>& openness) {
    const Lights& lights = level.lights;
    const Surface& surface = level.surfaces.items[receiver.id];
    const BrushId brush = level.solids.sides[surface.side].brush;
    const auto glowing = std::partition_point(lights.glow.begin(), lights.glow.end(),
                                              [&](const auto& entry) { return entry.first < brush; });
    const Colour glow = glowing != lights.glow.end() && glowing->first == brush ? glowing->second : Colour{};
    // The engine adds the mission's own ambient light outside.
    const double inside = surface.is(Surface::outside_lit) ? 0 : 1;

    Lightmap lightmap{receiver.grid,
                      lumels_of(direct.normal, lights.ambient * inside, openness, glow),
                      {},
                      std::move(direct.animated)};
    if (lights.has_alarm)
        lightmap.alarm = lumels_of(direct.alarm, lights.alarm_ambient * inside, openness, glow);
    if (lightmap.alarm == lightmap.normal) lightmap.alarm.clear();
    return lightmap;
}

void each_receiver(const Level& level, const std::function<void(const Receiver&)>& body) {
    parallel_for(level.surfaces.items.size(), surfaces_per_task, [&](std::size_t i) {
        const auto id = static_cast<SurfaceId>(i);
        if (level.surfaces.items[id].is(Surface::drawn)) body(Receiver(level, id));
    });
}

}  // namespace difbuild::compile
