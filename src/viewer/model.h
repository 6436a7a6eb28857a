// A .dif as the page draws it. The polygons are those of `preview`, so the two pictures agree.
//
// A blob is a run of little-endian arrays:
//
//   shape      u32 polygons; u32 first corner of each, and one past the last; f32 x 4 plane of each;
//              u8 x 4 colour and flags of each; f32 x 3 position of each corner
//   texturing  f32 x 2 for each corner, in repeats of the texture
//   lighting   f32 x 4 for each corner: its place in the atlas, in lumels, normally and in the alarm state;
//              negative without a lightmap
//   pixels     u32 width, u32 height; u8 x 4 for each pixel, top row first
#pragma once

#include "formats/dif/limits.h"
#include "formats/image/image.h"
#include "geometry/vec.h"
#include "viewer/blobs.h"

namespace difbuild::viewer {

using geometry::Box;
using geometry::Vec3;

// A detail level or a moving part. All its lightmap sheets are laid out in one atlas, so that it takes one
// draw call for each material.
struct Block {
    struct Group {
        std::string material;  // Its image's name, in lower case.
        std::uint32_t polygons = 0;
    };
    struct Sheet {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        BlobName png;
    };

    std::uint32_t min_pixels = 0;
    dif::Bounds bounds;
    bool has_alarm = false;
    BlobName shape;  // Its polygons are in the order of the groups.
    BlobName texturing;
    BlobName lighting;
    BlobName zones;  // These two are shapes.
    BlobName hulls;
    std::vector<Group> groups;
    image::Size atlas;
    std::vector<Sheet> sheets;
    std::vector<dif::Usage> limits;
};

struct Model {
    std::shared_ptr<const dif::File> file;
    std::vector<Block> levels;
    std::vector<Block> moving_parts;
    Blobs blobs;
};

// The limits are those of `target`. Throws Error if the bytes are no .dif.
Model read_model(ByteView bytes, dif::Target target);

Bytes pixels_blob(const image::Image& image);

}  // namespace difbuild::viewer
