// From solids to the brushes of a map, with numbers as a designer would have typed them: whole coordinates
// and short decimals wherever those are as true to the file as its floats.
#pragma once

#include <map>

#include "assets/decompile/decompile.h"
#include "assets/decompile/painting.h"

namespace difbuild::decompile {

// The shortest decimal within `tolerance` of the value.
double tidy(double value, double tolerance);
// The same for a position in map units that has been through a float.
Vec3 tidy(const Vec3& point);

class BrushMaker {
public:
    explicit BrushMaker(const Settings& settings) : settings_(settings) {}

    // These throw Error once there are more brushes or faces than a map may have.
    map::Brush brush_of(const PaintedSolid& painted);
    map::Brush brush_of(const Solid& solid, const std::string& texture);
    // The counts start again.
    void begin_map() { brushes_ = faces_ = 0; }

    const std::vector<std::string>& missing_images() const { return missing_; }

private:
    image::Size size_of(const std::string& texture);

    const Settings& settings_;
    std::map<std::string, image::Size> sizes_;  // By name in lower case.
    std::vector<std::string> missing_;
    std::size_t brushes_ = 0;
    std::size_t faces_ = 0;
};

}  // namespace difbuild::decompile
