#include "stages/pictures.h"

#include "assets/detail_map/mip_chain.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::stages {

image::Image read_picture(const std::string& path, ByteView bytes) {
    return in_file(path, [&] { return dds::is_dds(bytes) ? dds::read(bytes) : image::read(bytes); });
}

Bytes write_picture(const std::string& path, const image::Image& picture, Encoding encoding) {
    const std::string extension = lower(extension_of(path));
    if (extension == ".png") return image::write_png(picture);
    if (extension == ".tga") return image::write_tga(picture);
    if (extension == ".dds") return dds::write(detail_map::mip_chain(picture), encoding.compression);
    if (is_jpeg_path(path)) return image::write_jpeg(picture, encoding.quality);
    throw Error("the name does not say which format to write; end it in .png, .jpg, .tga or .dds", path);
}

bool is_jpeg_path(std::string_view path) {
    const std::string extension = lower(extension_of(path));
    return extension == ".jpg" || extension == ".jpeg";
}

}  // namespace difbuild::stages
