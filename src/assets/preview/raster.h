// Works out which polygon is seen at each sample of the picture. Colour is found later, once for each polygon
// in a pixel, so neither overdraw nor anti-aliasing costs any shading.
#pragma once

#include "assets/preview/view.h"

namespace difbuild::preview {

constexpr std::uint32_t no_polygon = 0xFFFFFFFF;

class Raster {
public:
    // Each pixel gets `samples` x `samples` samples. Faces that are turned away are left out, as in the
    // engines.
    Raster(const std::vector<Polygon>& polygons, const View& view, int samples);

    // The polygon at each sample of `count` rows of pixels from `first`, row by row. Thread-safe.
    std::vector<std::uint32_t> rows(int first, int count) const;

private:
    struct Outline {
        std::uint32_t polygon = 0;
        std::vector<Vec3> corners;  // In samples.
        double top = 0;
        double bottom = 0;
        Vec3 nearness;  // At sample (x, y) it is dot(nearness, {x, y, 1}).
    };

    std::vector<Outline> outlines_;
    int samples_;
    int width_;
};

}  // namespace difbuild::preview
