#pragma once

#include <cstdint>
#include <span>

#include "assets/minimap/frame.h"
#include "assets/minimap/positions.h"

namespace difbuild::minimap {

struct Style {
    bool heat = false;   // Show how dense the marks lie, of whatever kind, rather than each one.
    double radius = 0;   // Of a mark, in pixels. With 0, one is chosen to suit the picture.
    bool legend = true;  // The legend gets a strip of its own below the map, so that it hides nothing.
};

// Marks outside the frame are counted in the legend and not drawn. With no marks, the map is left as it is.
image::Image plot(image::Image map, const Frame& frame, std::span<const Mark> marks, const Style& style);

}  // namespace difbuild::minimap
