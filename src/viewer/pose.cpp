#include "viewer/pose.h"

#include <numbers>

#include "base/data/elementary.h"
#include "base/text/text.h"

namespace difbuild::viewer {

using geometry::Box;
using geometry::Vec3;

Box Pose::apply(const Box& box) const {
    Box moved;
    for (const double x : {box.min.x, box.max.x}) {
        for (const double y : {box.min.y, box.max.y}) {
            for (const double z : {box.min.z, box.max.z}) moved.add(apply(Vec3{x, y, z}));
        }
    }
    return moved;
}

Pose pose_of(std::string_view position, std::string_view rotation, std::string_view scale) {
    Pose pose{.origin = parse_vector(position).value_or(Vec3{})};
    const std::vector<double> turn = parse_numbers(rotation);
    if (turn.size() >= 4 && Vec3{turn[0], turn[1], turn[2]} != Vec3{}) {
        const Vec3 axis = normalized(Vec3{turn[0], turn[1], turn[2]});
        // Torque turns clockwise, seen from the tip of the axis.
        const double angle = -turn[3] * std::numbers::pi / 180;
        for (Vec3& v : pose.axes)
            v = v * elementary::cos(angle) + cross(axis, v) * elementary::sin(angle) +
                axis * (dot(axis, v) * (1 - elementary::cos(angle)));
    }
    const Vec3 factors = parse_vector(scale).value_or(Vec3{1, 1, 1});
    for (int axis = 0; axis < 3; ++axis) pose.axes[axis] = pose.axes[axis] * factors[axis];
    return pose;
}

std::vector<double> parse_numbers(std::string_view text) {
    constexpr double largest = 1e12;  // So that no product of a few of them overflows.
    std::vector<double> numbers;
    for (const std::string_view word : split(text, " \t,")) {
        const std::optional<double> number = parse_number(word);
        if (!number || std::abs(*number) > largest) break;
        numbers.push_back(*number);
    }
    return numbers;
}

std::optional<Vec3> parse_vector(std::string_view text) {
    const std::vector<double> numbers = parse_numbers(text);
    if (numbers.size() < 3) return std::nullopt;
    return Vec3{numbers[0], numbers[1], numbers[2]};
}

}  // namespace difbuild::viewer
