#include "assets/tileset/pose.h"

#include <fmt/core.h>

#include <cmath>
#include <numbers>

#include "base/data/elementary.h"
#include "base/text/text.h"

namespace difbuild::tileset {
namespace {

using map::Vec3;

std::vector<double> numbers_of(const map::Property& property, std::size_t count) {
    const auto words = split(property.value, " \t,");
    std::vector<double> values;
    for (const std::string_view word : words) {
        if (const auto value = parse_number(word)) values.push_back(*value);
    }
    if (values.size() == count && words.size() == count) return values;
    throw Error(fmt::format("{} is '{}'; give {}, so that it can move with its tile", property.key,
                            property.value, counted(count, "number")),
                {}, property.line);
}

Vec3 vector_of(const map::Property& property) {
    const std::vector<double> values = numbers_of(property, 3);
    return {values[0], values[1], values[2]};
}

// Adding zero turns -0 into 0.
std::string text_of(const Vec3& vector) {
    return fmt::format("{} {} {}", vector.x + 0.0, vector.y + 0.0, vector.z + 0.0);
}

double turned_yaw(double degrees, int turns) {
    return std::fmod(std::fmod(degrees, 360) + 360 + 90 * turns, 360);
}

// Torque's axis and angle in degrees, which is clockwise. Rounding hides the last bits of the sines.
std::string turned_rotation(const std::vector<double>& rotation, int turns) {
    constexpr double half_degree = std::numbers::pi / 360;
    Vec3 axis{rotation[0], rotation[1], rotation[2]};
    const double half = length(axis) > 0 ? rotation[3] * half_degree : 0;
    if (half != 0) axis = normalized(axis) * elementary::sin(half);
    const Vec3 turn{0, 0, elementary::sin(-90 * turns * half_degree)};
    const double turn_w = elementary::cos(90 * turns * half_degree);
    // The product of two quaternions, in the order that suits clockwise angles.
    const Vec3 vector = half == 0 ? turn : axis * turn_w + turn * elementary::cos(half) + cross(axis, turn);
    const double w = turn_w * elementary::cos(half) - (half == 0 ? 0 : dot(axis, turn));
    if (length(vector) < 1e-9) return "1 0 0 0";
    const auto rounded = [](double value) { return std::round(value * 1e6) / 1e6; };
    const Vec3 unit = normalized(vector);
    return fmt::format("{} {}", text_of({rounded(unit.x), rounded(unit.y), rounded(unit.z)}),
                       rounded(elementary::atan2(length(vector), w) / half_degree));
}

void move_face(const Pose& pose, map::Face& face) {
    if (face.in_repeats) {
        throw Error("a prefab cannot have brush-primitive faces; save it in the Valve 220 format", {},
                    face.line);
    }
    for (Vec3& point : face.points) point = pose.turned(point) + pose.offset;
    for (map::Axis* axis : {&face.u, &face.v}) {
        axis->direction = pose.turned(axis->direction);
        axis->shift -= dot(axis->direction, pose.offset) / axis->scale;
    }
}

void move_property(const Pose& pose, map::Property& property) {
    const std::string key = lower(property.key);
    if (key == "origin") property.value = text_of(pose.turned(vector_of(property)) + pose.offset);
    if (pose.turns == 0) return;
    if (key == "direction") {
        property.value = text_of(pose.turned(vector_of(property)));
    } else if (key == "rotation") {
        property.value = turned_rotation(numbers_of(property, 4), pose.turns);
    } else if (key == "angles") {
        const Vec3 angles = vector_of(property);  // Pitch, yaw, roll.
        property.value = text_of({angles.x, turned_yaw(angles.y, pose.turns), angles.z});
    } else if (key == "angle") {
        const double yaw = numbers_of(property, 1)[0];
        const bool up_or_down = yaw == -1 || yaw == -2;
        if (!up_or_down) property.value = fmt::format("{}", turned_yaw(yaw, pose.turns));
    }
}

}  // namespace

Vec3 Pose::turned(Vec3 vector) const {
    for (int i = 0; i < turns; ++i) vector = {-vector.y, vector.x, vector.z};
    return vector;
}

void Pose::apply(map::Entity& entity) const {
    for (map::Brush& brush : entity.brushes) {
        for (map::Face& face : brush.faces) move_face(*this, face);
    }
    // A game object that states no rotation must still turn with its tile.
    if (turns != 0 && entity.find("game_class") != nullptr && entity.find("rotation") == nullptr) {
        entity.properties.push_back({"rotation", "1 0 0 0"});
    }
    for (map::Property& property : entity.properties) {
        if (!property.value.empty()) move_property(*this, property);
    }
}

}  // namespace difbuild::tileset
