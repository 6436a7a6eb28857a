// From the compiler's doubles in map units to the file's floats in world units.
#pragma once

#include <string>

#include "compile/lights.h"
#include "formats/dif/dif.h"

namespace difbuild::compile {

inline dif::Vec to_world(const Vec3& point, double scale) {
    // Adding zero turns -0 into 0, so that equal values are equal bytes.
    return {static_cast<float>(point.x / scale) + 0.0F, static_cast<float>(point.y / scale) + 0.0F,
            static_cast<float>(point.z / scale) + 0.0F};
}

// Rounding the normal turns the plane; it is made to turn about its point nearest to `pivot`.
inline dif::Plane to_world(const Plane& plane, double scale, const Vec3& pivot = {}) {
    const dif::Vec n = to_world(plane.normal, 1);
    const Vec3 foot = pivot - plane.normal * plane.distance(pivot);
    return {n[0], n[1], n[2], static_cast<float>(-dot({n[0], n[1], n[2]}, foot) / scale) + 0.0F};
}

inline dif::Colour to_colour(const Colour& colour) {
    const auto byte = [](double value) { return static_cast<std::uint8_t>(std::lround(value)); };
    return {byte(colour.x), byte(colour.y), byte(colour.z), 255};
}

inline std::uint32_t least_sheet_side(std::uint32_t lumel, double scale) {
    return static_cast<std::uint32_t>(std::clamp(scale / lumel, 32.0, 256.0));
}

// "96 -32 8.5", as an editor's search takes it.
std::string position_text(const Vec3& point);

}  // namespace difbuild::compile
