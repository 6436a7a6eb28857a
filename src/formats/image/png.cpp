// libpng reads. Writing is on the compiler's hot path, and libdeflate on whole buffers is several times
// faster than libpng's row-by-row zlib; the three chunks round its output are written here.
#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <memory>

#include "formats/image/codecs.h"
#include "formats/image/mosaic.h"

namespace difbuild::image {
namespace {

class Decoder {
public:
    explicit Decoder(ByteView bytes)
        : rest_(bytes),
          png_(
              png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }

    // libpng leaves by longjmp, so this function owns nothing that has a destructor.
    void decode(Image& image) {
        if (info_ == nullptr) throw std::bad_alloc();
        if (setjmp(png_jmpbuf(png_)) != 0) throw damaged("PNG", message_.data());
        png_set_read_fn(png_, this, supply);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
        png_read_info(png_, info_);
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);

        image.width = png_get_image_width(png_, info_);
        image.height = png_get_image_height(png_, info_);
        image.channels = png_get_channels(png_, info_);
        check_size({image.width, image.height});
        const std::size_t stride = png_get_rowbytes(png_, info_);
        image.pixels.resize(stride * image.height);
        for (int pass = 0; pass < passes; ++pass) {
            for (std::size_t y = 0; y < image.height; ++y)
                png_read_row(png_, &image.pixels[y * stride], nullptr);
        }
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        auto& kept = static_cast<Decoder*>(png_get_error_ptr(png))->message_;
        std::snprintf(kept.data(), kept.size(), "%s", message);
        png_longjmp(png, 1);
    }
    static void supply(png_structp png, png_bytep out, std::size_t size) {
        ByteView& rest = static_cast<Decoder*>(png_get_io_ptr(png))->rest_;
        if (size > rest.size()) png_error(png, "it ends early");
        std::memcpy(out, rest.data(), size);
        rest.remove_prefix(size);
    }

    ByteView rest_;
    std::array<char, 128> message_{};
    png_structp png_;
    png_infop info_;
};

void append_big_endian(Bytes& out, std::uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8) out += static_cast<char>(value >> shift);
}

void append_chunk(Bytes& out, std::string_view type, ByteView data) {
    append_big_endian(out, data.size());
    const std::size_t start = out.size();
    out.append(type).append(data);
    append_big_endian(out, libdeflate_crc32(0, &out[start], out.size() - start));
}

std::vector<std::uint8_t> filtered_rows(const Image& image, std::uint8_t filter) {
    const std::size_t stride = std::size_t{image.width} * image.channels;
    std::vector<std::uint8_t> rows((stride + 1) * image.height);
    for (std::size_t y = 0; y < image.height; ++y) {
        const std::uint8_t* row = &image.pixels[y * stride];
        std::uint8_t* out = &rows[y * (stride + 1)];
        *out++ = filter;
        if (filter == PNG_FILTER_VALUE_NONE) {
            std::copy_n(row, stride, out);
            continue;
        }
        out = std::copy_n(row, image.channels, out);
        std::transform(row + image.channels, row + stride, row, out, std::minus<>());
    }
    return rows;
}

Bytes compress(const std::vector<std::uint8_t>& rows, int level) {
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(level), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()), '\0');
    packed.resize(
        libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));
    return packed;
}

Bytes png_of(const Image& image, std::uint8_t filter, int level) {
    Bytes header;
    append_big_endian(header, image.width);
    append_big_endian(header, image.height);
    header += {8, static_cast<char>(image.channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB), 0, 0, 0};

    Bytes out(png_signature);
    append_chunk(out, "IHDR", header);
    append_chunk(out, "IDAT", compress(filtered_rows(image, filter), level));
    append_chunk(out, "IEND", "");
    return out;
}

}  // namespace

Size read_png_size(ByteView bytes) {
    constexpr std::size_t type_at = 12;
    if (bytes.size() < type_at + 12 || bytes.substr(type_at, 4) != "IHDR")
        throw damaged("PNG", "it has no header");
    const auto* header = reinterpret_cast<png_const_bytep>(bytes.data()) + type_at + 4;
    return {png_get_uint_32(header), png_get_uint_32(header + 4)};
}

Image read_png(ByteView bytes) {
    Image image;
    Decoder(bytes).decode(image);
    return image;
}

// Each pixel as its difference from the one to its left. On real lightmap sheets that packs about as small as
// choosing a filter for each row does.
Bytes write_png(const Image& image) {
    return png_of(image, PNG_FILTER_VALUE_SUB, 5);
}

// Differences would spoil the short repeats, which are all near and so are found with little search.
Bytes write_mosaic_png(const Image& image) {
    return png_of(image, PNG_FILTER_VALUE_NONE, 2);
}

}  // namespace difbuild::image
