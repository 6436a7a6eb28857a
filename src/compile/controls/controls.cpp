#include "compile/controls/controls.h"

#include <fmt/core.h>

#include "base/text/text.h"
#include "compile/control_table.h"
#include "formats/map/placement.h"

namespace difbuild::compile {
namespace {

const std::vector<KeyInfo>& table_for(const Keys& entity) {
    return controls_of(entity.class_name(), !entity.entity().brushes.empty());
}

// Editors give these to any lamp, and they mean something only beside another control.
bool needs_company(std::string_view key) {
    return key == "light" || key == "angle";
}

bool sets_lumel_size(std::string_view key) {
    return key == "_lmscale" || key == "_world_units_per_luxel";
}

void warn_if_misspelled(const Keys& entity, const std::string& key) {
    std::vector<std::string> candidates;
    for (const KeyInfo& info : table_for(entity)) {
        if (info.name.starts_with('_')) candidates.emplace_back(info.name);
    }
    if (const auto meant = nearest_word(key, candidates); meant && !entity.has(*meant))
        entity.warning(key, fmt::format("unknown key {}; did you mean {}?", key, *meant));
}

}  // namespace

Controls::Controls(const Keys& its_entity) : entity(its_entity) {
    const std::vector<KeyInfo>& table = table_for(entity);
    for (const map::Property& property : entity.entity().properties) {
        const std::string key = lower(property.key);
        const auto info = std::ranges::find(table, usual_spelling(key, entity.class_name()), &KeyInfo::name);
        if (info != table.end() && entity.entity().find(key) == &property)
            found_.emplace_back(info->name, &property);
    }
}

bool Controls::any() const {
    return std::ranges::any_of(found_, [](const auto& entry) { return !needs_company(entry.first); });
}

const map::Property* Controls::find(std::string_view key) const {
    const map::Property* last = nullptr;
    for (const auto& [name, property] : found_) last = name == key ? property : last;
    return last;
}

std::string_view Controls::text(std::string_view key) const {
    return has(key) ? trim(find(key)->value) : "";
}

void Controls::refuse(std::string_view key, std::string_view wanted) const {
    const std::string& written = find(key)->key;
    entity.warning(written,
                   fmt::format("{} is \"{:.60}\", and is ignored; write {}", written, text(key), wanted),
                   "control");
}

std::optional<double> Controls::number(std::string_view key, double least, double most) const {
    if (!has(key)) return std::nullopt;
    const std::optional<double> value = parse_number(text(key));
    if (value && *value >= least && *value <= most) return value;
    refuse(key, value ? fmt::format("a number from {} to {}", least, most)
                      : "one number, with a decimal point if it has a fraction");
    return std::nullopt;
}

std::optional<bool> Controls::choice(std::string_view key) const {
    const double value = number(key, -1, most_brightness).value_or(0);
    return value != 0 ? std::optional(value > 0) : std::nullopt;
}

std::optional<Vec3> Controls::numbers(std::string_view key, std::size_t needed,
                                      std::string_view wanted) const {
    if (!has(key)) return std::nullopt;
    const std::vector<std::string_view> words = split(text(key), " \t\n,");
    // Blanks and commas together may be decimal commas, which would read as other numbers altogether.
    bool is_sound = words.size() >= needed && words.size() <= 3 &&
                    std::ranges::none_of(split(text(key), " \t\n"), map::has_decimal_comma);
    Vec3 result;
    for (int i = 0; is_sound && i < std::ssize(words); ++i) {
        result[i] = parse_number(words[i]).value_or(INFINITY);
        is_sound = std::abs(result[i]) <= most_brightness;
    }
    if (is_sound) return result;
    refuse(key, wanted);
    return std::nullopt;
}

Colour Controls::colour(std::string_view key) const {
    const auto value = numbers(key, 3, "red, green and blue, such as \"255 230 180\"");
    return on_byte_scale(value.value_or(Colour{255, 255, 255}), true);
}

std::optional<Vec3> Controls::heading(std::string_view key) const {
    const auto angles = numbers(key, 2, "yaw, pitch and roll in degrees, such as \"45 -60 0\"");
    if (!angles) return std::nullopt;
    using map::Placement;
    return (Placement::turn({0, 0, 1}, angles->x) * Placement::turn({0, -1, 0}, angles->y)).turned({1, 0, 0});
}

void ControlSurvey::add(const Keys& entity) {
    // A game entity's keys are its script's.
    if (!entity.known() && entity.entity().brushes.empty()) return;
    const std::vector<KeyInfo>& table = table_for(entity);
    for (const map::Property& property : entity.entity().properties) {
        const std::string key = lower(property.key);
        const std::string_view usual = usual_spelling(key, entity.class_name());
        const bool is_heeded = std::ranges::count(table, usual, &KeyInfo::name) > 0;
        if (property.value.empty() || (is_heeded && (needs_company(usual) || sets_lumel_size(usual))))
            continue;
        if (!is_heeded && !is_control_anywhere(usual)) {
            if (key.starts_with('_') && !key.starts_with("_tb_")) warn_if_misspelled(entity, key);
            continue;
        }
        // A lamp's own `light` counts in either lighting.
        const std::string name = key == "light" ? "worldspawn's light" : key;
        const auto is_same = [&](const ControlUse& use) {
            return use.key == name && use.is_heeded == is_heeded;
        };
        if (std::ranges::any_of(uses, is_same)) continue;
        uses.push_back({name, is_heeded});
        places.places.push_back({property.line, static_cast<std::int32_t>(entity.number())});
    }
}

}  // namespace difbuild::compile
