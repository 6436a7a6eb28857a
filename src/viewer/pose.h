// Where something stands in the world.
#pragma once

#include <array>
#include <string_view>
#include <vector>

#include "geometry/vec.h"

namespace difbuild::viewer {

struct Pose {
    std::array<geometry::Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    geometry::Vec3 origin;

    geometry::Vec3 apply(const geometry::Vec3& p) const {
        return origin + axes[0] * p.x + axes[1] * p.y + axes[2] * p.z;
    }
    geometry::Box apply(const geometry::Box& box) const;
};

// From a mission's three fields. One that cannot be read changes nothing.
Pose pose_of(std::string_view position, std::string_view rotation, std::string_view scale);

// The numbers that the text starts with.
std::vector<double> parse_numbers(std::string_view text);
std::optional<geometry::Vec3> parse_vector(std::string_view text);

}  // namespace difbuild::viewer
