#include "scan/image_faults.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "base/text/paths.h"
#include "formats/image/header.h"

namespace difbuild::scan {

std::optional<ImageFault> image_fault(dif::Target target, std::string_view path, ByteView bytes) {
    using image::Format;
    const image::Header header = image::read_header(bytes);
    const auto [width, height] = header.size;
    const std::string_view game = title_of(target);
    const auto fault = [&](const std::string& text, bool passed_over = false) {
        return ImageFault{fmt::format("{} {}", path, text), passed_over};
    };

    // The extension picks the decoder, and the one for JPEG ends the program when it fails.
    const Format promised = image::format_of_extension(extension_of(path));
    if (promised == Format::unknown && header.format == Format::unknown) return std::nullopt;
    if (promised != Format::unknown && (header.format != promised || width == 0 || height == 0)) {
        const bool is_other = header.format != promised && header.format != Format::unknown;
        const bool fatal = promised == Format::jpeg;
        return fault(
            fmt::format("is {} rather than the {} that its name says, so {} {}; save it again",
                        is_other ? fmt::format("a {}", format_name(header.format)) : "damaged or no image",
                        format_name(promised), game, fatal ? "ends on loading it" : "cannot load it"),
            !fatal);
    }
    if (header.cmyk)
        return fault(fmt::format("is a CMYK JPEG, which {} cannot load; save it as RGB", game), true);

    // Past this the engines' table of mipmaps overflows.
    const std::uint32_t longest_side = target == dif::Target::tribes2 ? 512 : 2048;
    if (std::max(width, height) > longest_side) {
        const std::uint32_t fatal_height = target == dif::Target::tribes2 ? 1024 : 2048;
        const std::string_view outcome = is_shader_engine(target) ? "is not known to draw"
                                         : header.format == Format::png && height > fatal_height
                                             ? "ends on loading"
                                             : "cannot draw";
        return fault(fmt::format("is {}x{}, which {} {}; scale it down to at most {} a side", width, height,
                                 game, outcome, longest_side));
    }
    if (!is_shader_engine(target) && !(std::has_single_bit(width) && std::has_single_bit(height))) {
        return fault(
            fmt::format("is {}x{}, and {} draws only images whose sides are each a power of two; "
                        "scale it to {}x{}",
                        width, height, game, std::bit_ceil(width), std::bit_ceil(height)));
    }
    if (header.grey) {
        return fault(
            fmt::format("is a grey-scale {}, which {} takes for transparency without colour; save it as RGB",
                        format_name(header.format), game));
    }
    return std::nullopt;
}

}  // namespace difbuild::scan
