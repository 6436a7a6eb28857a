// Pictures and models of a .dif, made without a graphics card.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "formats/dif/dif.h"
#include "formats/image/image.h"

namespace difbuild::preview {

// The images to draw with, each under its dif::image_name in lower case. A material that is not here is drawn
// plain grey.
using Textures = std::map<std::string, image::Image>;

enum class Show : std::uint8_t {
    lit,        // As in the game: texture times lightmap, with sun and sky added out of doors.
    textures,   // Evenly lit, so that rooms without lights can be seen.
    lightmaps,  // The light alone.
    zones,      // A colour for each zone; portals are magenta.
    hulls,      // A colour for each collision hull.
};

// Lengths are the file's, in world units; angles are in degrees.
struct Camera {
    std::array<double, 3> eye{};
    std::array<double, 3> target{};
};

struct Frame {
    double min_x = 0;
    double min_y = 0;
    double max_x = 0;
    double max_y = 0;
};

struct Settings {
    image::Size size{1280, 800};
    std::uint32_t level = 0;
    Show show = Show::lit;
    // If set, the picture shows just this frame from straight above, without perspective and with +y up.
    std::optional<Frame> top_down;
    // Without `top_down` or `camera`, the whole interior is seen from outside, from `azimuth` (0 is from +y,
    // 90 from +x) and `elevation`.
    std::optional<Camera> camera;
    double azimuth = 150;
    double elevation = 28;
    std::optional<double> field_of_view;  // Across the picture; by default 90 for a camera and otherwise 40.
    std::optional<double> cut;            // Leaves out all above this height, and shows cut walls dark.
    double daylight = 1;                  // Scales the sun and the sky.
    double exposure = 2;                  // Scales texture times light. TGE 1.5 doubles it.
    bool alarm = false;
    bool transparent = false;  // RGBA with nothing behind the interior, in place of RGB with a sky.
};

// These throw Error if the file has no such level or the settings make no picture.
image::Image render(const dif::File& file, const Textures& textures, const Settings& settings = {});
// The PNG that a .dif can hold of itself.
inline Bytes thumbnail(const dif::File& file, const Textures& textures) {
    return image::write_png(render(file, textures, {.size = {256, 256}}));
}
// A frame of the picture's shape round everything that is drawn, with a small margin.
Frame frame_of(const dif::File& file, image::Size size, std::uint32_t level = 0);
// Binary glTF, y up, with the images inside. Indoor lightmaps become occlusion maps.
Bytes to_glb(const dif::File& file, const Textures& textures, std::uint32_t level = 0);

}  // namespace difbuild::preview
