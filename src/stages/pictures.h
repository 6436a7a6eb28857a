// Pictures in all the formats that the asset rules take: those of formats/image, and DDS.
#pragma once

#include <string>

#include "formats/dds/dds.h"

namespace difbuild::stages {

struct Encoding {
    int quality = 92;  // Of a JPEG.
    dds::Compression compression = dds::Compression::none;
};

// These throw an Error that names `path`. Reading tells the format from the content, and writing from the
// extension; a DDS gets a full mip chain.
image::Image read_picture(const std::string& path, ByteView bytes);
Bytes write_picture(const std::string& path, const image::Image& picture, Encoding encoding);

bool is_jpeg_path(std::string_view path);

}  // namespace difbuild::stages
