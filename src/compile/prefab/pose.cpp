#include "compile/prefab/pose.h"

#include <fmt/core.h>

#include <numbers>

#include "base/data/elementary.h"
#include "base/text/text.h"
#include "compile/controls/controls.h"

namespace difbuild::compile {
namespace {

using map::Placement;

constexpr double least_scale = 0.001, largest_scale = 1000;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

// Pitch, yaw and roll as in Quake: a thing that faces +x is rolled, tipped down and turned to the left.
Placement turn_by(const Vec3& angles) {
    return Placement::turn({0, 0, 1}, angles.y) * Placement::turn({0, 1, 0}, angles.x) *
           Placement::turn({1, 0, 0}, angles.z);
}

Vec3 angles_of(const Placement& turn) {
    const auto& [x, y, z] = turn.rows;
    const double level = std::sqrt(x.x * x.x + y.x * y.x);
    // Straight up or down, roll and yaw are one.
    const bool is_upright = level < 1e-9;
    return Vec3{elementary::atan2(-z.x, level),
                is_upright ? elementary::atan2(-x.y, y.y) : elementary::atan2(y.x, x.x),
                is_upright ? 0 : elementary::atan2(z.y, z.z)} *
           degrees_per_radian;
}

// Short enough that a rotation fits in the 31 characters that every engine has room for.
double rounded(double value, double steps) {
    return std::round(value * steps) / steps + 0.0;
}

std::string text_of(const Vec3& vector, double steps = 1e6) {
    return fmt::format("{} {} {}", rounded(vector.x, steps), rounded(vector.y, steps),
                       rounded(vector.z, steps));
}

// Torque's axis and angle in degrees, which is clockwise.
std::string rotation_text(const Placement& turn) {
    const auto& m = turn.rows;
    const Vec3 sine_axis = Vec3{m[1].z - m[2].y, m[2].x - m[0].z, m[0].y - m[1].x} / 2;
    const double cosine = (m[0].x + m[1].y + m[2].z - 1) / 2;
    Vec3 axis = sine_axis;
    if (length(axis) < 1e-6) {
        if (cosine > 0) return "1 0 0 0";
        // A half turn takes any vector to its mirror image in the axis.
        const Vec3 unit = geometry::unit_axis(geometry::major_axis({m[0].x + 1, m[1].y + 1, m[2].z + 1}));
        axis = unit + turn.turned(unit);
    }
    return fmt::format("{} {}", text_of(normalized(axis), 1e4),
                       rounded(elementary::atan2(length(sine_axis), cosine) * degrees_per_radian, 100));
}

std::optional<Placement> parse_rotation(std::string_view text) {
    const std::vector<std::string_view> words = split(text, " \t,");
    std::array<double, 4> values{};
    if (words.size() != values.size()) return std::nullopt;
    for (std::size_t i = 0; i < values.size(); ++i) {
        const std::optional<double> value = parse_number(words[i]);
        if (!value || std::abs(*value) > 1e9) return std::nullopt;
        values[i] = *value;
    }
    const Vec3 axis{values[0], values[1], values[2]};
    return length(axis) > 1e-9 ? Placement::turn(normalized(axis), -values[3]) : Placement{};
}

Vec3 scale_of(const Keys& placer) {
    constexpr std::string_view key = "_external_map_scale";
    const std::optional<double> single = parse_number(trim(placer.text(key)));
    if (single == 0.0) return {1, 1, 1};  // As in ericw-tools.
    const Vec3 scale = single ? Vec3{*single, *single, *single} : placer.vector(key);
    for (int axis = 0; axis < 3; ++axis) {
        if (std::abs(scale[axis]) >= least_scale && std::abs(scale[axis]) <= largest_scale) continue;
        placer.error(
            key,
            fmt::format("{} is \"{:.60}\"; write one number or three, each from {} to {} or as far below 0",
                        key, placer.text(key), least_scale, largest_scale));
        return {1, 1, 1};
    }
    return scale;
}

}  // namespace

Pose::Pose(const Keys& placer, double units) {
    Vec3 angles = placer.vector("_external_map_angles");
    if (angles == Vec3{}) angles.y = placer.real("_external_map_angle");
    const Vec3 scale = scale_of(placer) * units;
    turn_ = turn_by(angles);
    whole_ = turn_ * Placement::scale(scale);
    whole_.offset = placer.origin();
    growth_ = (std::abs(scale.x) + std::abs(scale.y) + std::abs(scale.z)) / 3;
}

void Pose::turn_object(const Keys& keys, map::Entity& entity) const {
    const bool has_angles = keys.has("angles"), has_angle = keys.has("angle");
    if (has_angles) {
        set_key(entity, "angles", text_of(angles_of(turn_ * turn_by(keys.vector("angles"))), 1e3));
    } else if (has_angle) {
        const Vec3 angles = angles_of(turn_ * turn_by({0, keys.real("angle"), 0}));
        const bool is_level = rounded(angles.x, 1e3) == 0 && rounded(angles.z, 1e3) == 0;
        set_key(entity, "angle", is_level ? fmt::format("{}", rounded(angles.y, 1e3)) : "");
        if (!is_level) set_key(entity, "angles", text_of(angles, 1e3));
    }
    if (!keys.has("rotation")) {
        if (keys.has("game_class") && !has_angles && !has_angle)
            set_key(entity, "rotation", rotation_text(turn_));
    } else if (const std::optional<Placement> own = parse_rotation(keys.text("rotation"))) {
        set_key(entity, "rotation", rotation_text(turn_ * *own));
    } else {
        keys.warning("rotation",
                     "this rotation cannot be turned with its prefab; write an axis and an angle, "
                     "such as \"0 0 1 90\"");
    }
}

void Pose::move_controls(const Keys& light, map::Entity& entity) const {
    // Setting a key moves the others, so all are read first.
    std::vector<std::pair<const char*, std::string>> moved;
    const Controls keys(light);
    if (const std::optional<Vec3> heading = keys.heading("mangle")) {
        const Vec3 way = whole_.turned(*heading);
        const Vec3 angles{elementary::atan2(way.y, way.x),
                          elementary::atan2(way.z, length(Vec3{way.x, way.y, 0})), 0};
        moved.emplace_back("mangle", text_of(angles * degrees_per_radian));
    }
    for (const char* key : {"_falloff", "_deviance"}) {
        if (const auto distance = parse_number(keys.text(key)))
            moved.emplace_back(key, fmt::format("{}", *distance * growth_));
    }
    // The other lamps grow with their falloff2.
    if (parse_number(keys.text("delay")) >= 1) {
        const double wait = parse_number(keys.text("wait")).value_or(0);
        moved.emplace_back("wait", fmt::format("{}", (wait > 0 ? wait : 1) / growth_));
    }
    for (auto& [key, value] : moved) set_key(entity, key, std::move(value));
}

bool Pose::apply(map::Entity& entity, Diagnostics& diagnostics, std::uint32_t number) const {
    const Keys keys(entity, number, diagnostics);
    const ClassInfo* info = find_class(keys.class_name());
    if (!entity.brushes.empty() || (info != nullptr && info->has_brushes) || keys.is_grouping())
        return std::ranges::all_of(entity.brushes, [&](map::Brush& brush) { return whole_.apply(brush); });

    set_key(entity, "origin", text_of(whole_.moved(keys.origin())));
    if (info == nullptr) {
        if (turn_.rows != Placement{}.rows) turn_object(keys, entity);
        return true;
    }
    move_controls(keys, entity);
    if (info->find("direction") != nullptr && !keys.text("direction").empty()) {
        const Vec3 direction = whole_.turned(keys.vector("direction"));
        set_key(entity, "direction", text_of(direction / growth_));
    }
    for (const char* key : {"falloff1", "falloff2", "distance1", "distance2"}) {
        if (growth_ == 1 || info->find(key) == nullptr) continue;
        // Quake's key stands in for a falloff2 that is not there.
        const bool has_reach = key == std::string_view("falloff2") && !keys.has(key) && keys.is("light") &&
                               parse_number(trim(keys.text("light")));
        set_key(entity, key, fmt::format("{}", keys.real(has_reach ? "light" : key) * growth_));
    }
    return true;
}

void set_key(map::Entity& entity, std::string_view key, std::string value) {
    const map::Property* old = entity.find(key);
    map::Property property{std::string(key), std::move(value), old != nullptr ? old->line : entity.line};
    std::erase_if(entity.properties,
                  [&](const map::Property& one) { return equal_ignoring_case(one.key, property.key); });
    if (!property.value.empty()) entity.properties.push_back(std::move(property));
}

}  // namespace difbuild::compile
