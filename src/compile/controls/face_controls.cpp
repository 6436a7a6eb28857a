#include "compile/controls/face_controls.h"

#include <fmt/core.h>

#include <bit>
#include <numbers>

#include "base/data/elementary.h"
#include "base/data/serial.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "formats/dif/limits.h"

namespace difbuild::compile {
namespace {

constexpr double usual_phong_angle = 89;
constexpr double largest_lumel = 1 << 16;

// With a little slack, so that faces which meet at just this angle count.
double cosine_of(double degrees) {
    return elementary::cos((degrees + 0.01) * (std::numbers::pi / 180));
}

void read_phong(const Controls& keys, Treatment& treatment) {
    double angle = keys.number("_phong_angle", 0, 180).value_or(0);
    if (angle == 0 && keys.choice("_phong").value_or(false)) angle = usual_phong_angle;
    if (angle == 0) return;
    const double concave = keys.number("_phong_angle_concave", 0, 180).value_or(0);
    treatment.convex_cosine = cosine_of(angle);
    treatment.concave_cosine = cosine_of(concave != 0 ? concave : angle);
}

}  // namespace

std::uint32_t FaceControls::number_for(const Treatment& treatment) {
    if (treatment == Treatment{}) return 0;
    const auto [entry, is_new] = numbers_.try_emplace(encode(treatment), treatments_.size());
    if (is_new) treatments_.push_back(treatment);
    return entry->second;
}

void FaceControls::steer(const Keys& entity, Draft& draft) {
    const Controls keys(entity);
    Treatment treatment;
    read_phong(keys, treatment);
    // Worldspawn's other keys are for the whole map.
    if (!entity.is("worldspawn")) {
        treatment.least =
            keys.colour("_minlight_color") * (keys.number("_minlight", 0, most_brightness).value_or(0) / 255);
        treatment.casts_shadow = keys.choice("_shadow").value_or(true);
        treatment.bounces = keys.choice("_bounce").value_or(true);
        treatment.takes_dirt = keys.choice("_dirt").value_or(true);
    }
    draft.treatment = number_for(treatment);

    const double size = keys.number("_world_units_per_luxel", 0, largest_lumel).value_or(0);
    const double wanted =
        size != 0 ? size : keys.number("_lmscale", 0, largest_lumel).value_or(0) * draft.shading.lumel;
    if (wanted == 0) return;
    // The nearest power of two that the file can store.
    const double least = std::max(1.0, geometry_scale_ / dif::max_sheet_side);
    draft.shading.lumel = std::bit_floor(
        static_cast<std::uint32_t>(std::clamp(wanted * std::numbers::sqrt2, least, largest_lumel)));
}

void FaceControls::finish(std::span<const Glow> glows, const std::vector<std::string>& textures,
                          Model& world) {
    FaceSteering& faces = world.lights.faces;
    const bool has_suns = !world.lights.world.suns.empty();
    std::vector<bool> is_used(glows.size());
    std::map<std::pair<std::uint32_t, TextureId>, std::uint32_t> known;
    const auto with_texture = [&](std::uint32_t number, TextureId texture) {
        const std::string name = lower(name_of(textures[index_of(texture)]));
        Treatment treatment = treatments_[number];
        if (has_suns && name.starts_with("sky")) {
            treatment.is_sky = true;
            treatment.bounces = false;
        }
        if (const auto glow = std::ranges::find(glows, name, &Glow::texture); glow != glows.end()) {
            is_used[glow - glows.begin()] = true;
            treatment.texture = static_cast<GlowId>(glow - glows.begin() + 1);
            treatment.least = brighter(treatment.least, glow->own);
        }
        return number_for(treatment);
    };
    for (const SideId side : has_suns || !glows.empty() ? world.solids.sides.ids() : IdRange<SideId>{}) {
        const std::uint32_t number = faces.of_side.empty() ? 0 : faces.of_side[index_of(side)];
        const TextureId texture = world.texturing.mappings[world.texturing.of_side[side]].texture;
        const auto [entry, is_new] = known.try_emplace({number, texture});
        if (is_new) entry->second = with_texture(number, texture);
        if (entry->second == number) continue;
        faces.of_side.resize(world.solids.sides.size());
        faces.of_side[index_of(side)] = entry->second;
    }
    faces.treatments = treatments_;

    for (std::size_t i = 0; i < glows.size(); ++i) {
        if (is_used[i]) continue;
        glows[i].lamp->warning(
            "_surface",
            fmt::format("no face has the texture {:.60}; set _surface to one that is used", glows[i].texture),
            "no surface");
    }
}

void add_door_shadow(const Keys& door, const Model& model, WorldSteering& steering) {
    if (!Controls(door).choice("_shadow").value_or(false)) return;
    for (const SideId side : model.solids.sides.ids()) {
        const Ring ring = model.solids.ring(side);
        if (model.shading.drawn[side] != 0) steering.door_faces.emplace_back(ring.begin(), ring.end());
    }
}

}  // namespace difbuild::compile
