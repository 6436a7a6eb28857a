#pragma once

#include <fmt/core.h>

#include <array>
#include <string>

#include "formats/image/image.h"

namespace difbuild::minimap {

// A place on the ground, in world units.
struct Point {
    double east = 0;
    double north = 0;
};

// The part of the world that a map shows.
struct Frame {
    double west = 0;
    double south = 0;
    double width = 0;
    double height = 0;
    friend bool operator==(const Frame&, const Frame&) = default;

    bool contains(Point point) const {
        return point.east >= west && point.east < west + width && point.north >= south &&
               point.north < south + height;
    }
    // Where the point falls in a picture of the frame, counted from its top left corner.
    std::array<double, 2> pixel(Point point, image::Size size) const {
        return {(point.east - west) / width * size.width,
                size.height - (point.north - south) / height * size.height};
    }
};

// The frame in the form that the option `frame` takes.
inline std::string to_string(const Frame& frame) {
    return fmt::format("{:g},{:g},{:g},{:g}", frame.west, frame.south, frame.width, frame.height);
}

}  // namespace difbuild::minimap
