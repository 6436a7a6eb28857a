// The names of the images in a Torque game's shapes, terrains, skies and animated materials. Nothing else is
// read of these files. Each function throws Error for a file that is damaged or over the limit.
#pragma once

#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::scenery {

inline constexpr std::size_t max_images = 4096;

struct ImageName {
    std::string name;  // As written: it may have folders, and may lack an extension.
    int line = 0;      // In a text file.
    // It names an .ifl, without the extension, which lists the images.
    bool animated = false;
};

// A .dts of version 19 to 26.
std::vector<ImageName> read_shape(ByteView bytes);
// A .ter. From version 7 on, terrains name scripted materials and no images.
std::vector<ImageName> read_terrain(ByteView bytes);
// A .dml: one image a line. The games stop at a blank line, which shows here as a gap in the line numbers.
std::vector<ImageName> read_sky(std::string_view text);
// An .ifl: one image a line, which the number of frames that it lasts may follow.
std::vector<ImageName> read_animation(std::string_view text);

}  // namespace difbuild::scenery
