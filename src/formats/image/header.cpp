#include "formats/image/header.h"

#include <array>
#include <cstdlib>

#include "base/text/text.h"
#include "formats/image/codecs.h"

namespace difbuild::image {
namespace {

// In the order of Format.
constexpr std::array<std::string_view, 8> format_names{"", "PNG", "JPEG", "GIF", "BMP", "DDS", "TGA", "JNG"};

std::uint32_t big_endian(ByteReader& in, std::size_t size) {
    std::uint32_t value = 0;
    for (const char byte : in.take(size)) value = value << 8 | static_cast<std::uint8_t>(byte);
    return value;
}

// A JNG begins in the same way.
void read_first_chunk(ByteReader& in, Header& header) {
    in.seek(16);
    header.size = {big_endian(in, 4), big_endian(in, 4)};
}

void read_png_header(ByteReader& in, Header& header) {
    read_first_chunk(in, header);
    const auto depth = in.read<std::uint8_t>();
    header.grey = in.read<std::uint8_t>() == 0 && depth <= 8;
    in.take(3 + 4);
    for (ByteView type; header.grey && type != "IDAT";) {
        const std::size_t length = big_endian(in, 4);
        type = in.take(4);
        header.grey = type != "tRNS";
        if (type != "IDAT") in.take(length + 4);
    }
}

void read_jpeg_header(ByteReader& in, Header& header) {
    const auto starts_frame = [](std::uint8_t marker) {
        return (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
    };
    in.seek(2);
    for (std::uint8_t marker = 0; !starts_frame(marker);) {
        if (marker != 0) in.take(std::max(big_endian(in, 2), 2U) - 2);
        while (in.read<std::uint8_t>() != 0xFF) {
        }
        do {
            marker = in.read<std::uint8_t>();
        } while (marker == 0xFF);
    }
    in.take(3);
    const std::uint32_t height = big_endian(in, 2), width = big_endian(in, 2), channels = big_endian(in, 1);
    header = {Format::jpeg, {width, height}, channels == 1, channels == 4};
}

void read_gif_header(ByteReader& in, Header& header) {
    in.seek(6);
    header.size = {in.read<std::uint16_t>(), in.read<std::uint16_t>()};
}

// The height is negative if the top row comes first.
void read_bmp_header(ByteReader& in, Header& header) {
    const auto side = [&] {
        return static_cast<std::uint32_t>(std::abs(std::int64_t{in.read<std::int32_t>()}));
    };
    in.seek(18);
    header.size = {side(), side()};
}

void read_dds_header(ByteReader& in, Header& header) {
    in.seek(12);
    const auto height = in.read<std::uint32_t>();
    header.size = {in.read<std::uint32_t>(), height};
}

struct Signature {
    ByteView start;
    Format format;
    void (*read)(ByteReader&, Header&);
};

constexpr std::array<Signature, 6> signatures{{{png_signature, Format::png, read_png_header},
                                               {"\xFF\xD8\xFF", Format::jpeg, read_jpeg_header},
                                               {"GIF8", Format::gif, read_gif_header},
                                               {"BM", Format::bmp, read_bmp_header},
                                               {"DDS ", Format::dds, read_dds_header},
                                               {"\x8BJNG", Format::jng, read_first_chunk}}};

}  // namespace

Header read_header(ByteView bytes) {
    for (const Signature& signature : signatures) {
        if (!bytes.starts_with(signature.start)) continue;
        Header header{signature.format};
        try {
            ByteReader in(bytes);
            signature.read(in, header);
            return header;
        } catch (const Error&) {
            return {signature.format};
        }
    }
    const std::optional<Size> size = read_tga_size(bytes);
    return size ? Header{Format::tga, *size} : Header{};
}

Format format_of_extension(std::string_view extension) {
    if (equal_ignoring_case(extension, ".jpg")) return Format::jpeg;
    for (std::size_t i = 1; i < format_names.size(); ++i) {
        if (equal_ignoring_case(extension, "." + std::string(format_names[i]))) return static_cast<Format>(i);
    }
    return Format::unknown;
}

std::string_view format_name(Format format) {
    return format_names[static_cast<std::size_t>(format)];
}

}  // namespace difbuild::image
