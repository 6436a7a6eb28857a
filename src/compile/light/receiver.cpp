#include "compile/light/receiver.h"

namespace difbuild::compile::baking {
namespace {

inline Rgb to_rgb(const Colour& colour) {
    return {to_byte(colour.x), to_byte(colour.y), to_byte(colour.z)};
}

// `light` is the normal or the alarm light of `direct`.
std::vector<Rgb> lumels_of(const std::vector<Colour>& light, const Direct& direct, const Colour& ambient,
                           const Colour& glow) {
    const std::size_t count = std::max({light.size(), direct.openness.size(), direct.least.size()});
    if (count == 0) return {to_rgb(ambient + glow)};
    std::vector<Rgb> lumels(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Colour sum = ambient * (direct.openness.empty() ? 1 : direct.openness[i]) + glow +
                           (light.empty() ? Colour{} : light[i]);
        lumels[i] = to_rgb(direct.least.empty() ? sum : brighter(sum, direct.least[i]));
    }
    if (std::equal(lumels.begin() + 1, lumels.end(), lumels.begin())) return {lumels[0]};
    return lumels;
}

}  // namespace

Receiver::Receiver(const Level& level, SurfaceId surface)
    : plane(level.solids.plane(level.surfaces.items[surface].side)),
      ring(level.surfaces.corners(surface)),
      outside(level.surfaces.items[surface].is(Surface::outside_lit)),
      treatment(level.lights.faces[level.surfaces.items[surface].side]),
      bend(level.bends != nullptr ? level.bends->of(surface) : nullptr) {
    const BrushId brush = level.solids.sides[level.surfaces.items[surface].side].brush;
    grid = LumelGrid::over(ring, plane.normal, level.shading.brushes[brush].lumel);
    const auto& glows = level.lights.glow;
    const auto glowing = std::partition_point(glows.begin(), glows.end(),
                                              [&](const auto& entry) { return entry.first < brush; });
    if (glowing != glows.end() && glowing->first == brush) glow = glowing->second;
}

Box Receiver::extent() const {
    // Samples are taken less than this above the surface.
    constexpr double height = 1;
    const std::array<double, 3> normal{plane.normal.x, plane.normal.y, plane.normal.z};
    const int s = grid.axis_s, t = grid.axis_t, dropped = 3 - s - t;
    std::array<double, 3> middle{}, half{};
    half[s] = 0.5 * grid.width * grid.lumel;
    half[t] = 0.5 * grid.height * grid.lumel;
    middle[s] = static_cast<double>(grid.first_s) * grid.lumel + half[s];
    middle[t] = static_cast<double>(grid.first_t) * grid.lumel + half[t];
    middle[dropped] = -(normal[s] * middle[s] + normal[t] * middle[t] + plane.d) / normal[dropped];
    half[dropped] =
        (std::abs(normal[s]) * half[s] + std::abs(normal[t]) * half[t]) / std::abs(normal[dropped]);
    const Vec3 centre{middle[0], middle[1], middle[2]}, reach{half[0], half[1], half[2]};
    return Box{centre - reach, centre + reach}.grown(height);
}

Lightmap finish(const Lights& lights, const Receiver& receiver, const Direct& direct) {
    const double inside = receiver.outside ? 0 : 1;
    Lightmap lightmap{receiver.grid,
                      lumels_of(direct.normal, direct, lights.ambient * inside, receiver.glow),
                      {},
                      direct.animated};
    if (lights.has_alarm)
        lightmap.alarm = lumels_of(direct.alarm, direct, lights.alarm_ambient * inside, receiver.glow);
    if (lightmap.alarm == lightmap.normal) lightmap.alarm.clear();
    return lightmap;
}

}  // namespace difbuild::compile::baking
