#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstdlib>

// These need <cstdio> before them.
#include <jpeglib.h>

#include <jerror.h>

#include "formats/image/codecs.h"

namespace difbuild::image {
namespace {

// Real progressive files have about ten. Each scan costs a pass over the image, however few its bytes.
constexpr int max_scans = 500;

// libjpeg leaves by longjmp, so a function that calls setjmp owns nothing that has a destructor.
struct Failure {
    jpeg_error_mgr manager{};
    std::jmp_buf jump{};
    std::array<char, JMSG_LENGTH_MAX> message{};

    jpeg_error_mgr* handler() {
        jpeg_std_error(&manager);
        manager.error_exit = leave;
        manager.emit_message = [](j_common_ptr codec, int) {
            // These are mere warnings to libjpeg, which would make up the missing pixels.
            const int code = codec->err->msg_code;
            if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER) leave(codec);
        };
        return &manager;
    }
    static void leave(j_common_ptr codec) {
        auto* failure = reinterpret_cast<Failure*>(codec->err);
        codec->err->format_message(codec, failure->message.data());
        std::longjmp(failure->jump, 1);
    }
};

class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { jpeg_destroy_decompress(&codec_); }

    Size read_header(ByteView bytes) {
        codec_.err = failure_.handler();
        if (setjmp(failure_.jump) != 0) throw damaged("JPEG", failure_.message.data());
        jpeg_create_decompress(&codec_);
        jpeg_mem_src(&codec_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_read_header(&codec_, TRUE);
        return {codec_.image_width, codec_.image_height};
    }

    void read_pixels(Image& image) {
        if (setjmp(failure_.jump) != 0) throw damaged("JPEG", failure_.message.data());
        progress_.progress_monitor = [](j_common_ptr codec) {
            if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > max_scans) {
                ERREXIT(codec, JERR_BAD_PROGRESSION);
            }
        };
        codec_.progress = &progress_;
        codec_.out_color_space = codec_.num_components == 4 ? JCS_CMYK : JCS_RGB;
        jpeg_start_decompress(&codec_);
        image.width = codec_.output_width;
        image.height = codec_.output_height;
        image.channels = codec_.output_components;
        const std::size_t stride = std::size_t{image.width} * image.channels;
        image.pixels.resize(stride * image.height);
        while (codec_.output_scanline < image.height) {
            JSAMPROW row = &image.pixels[codec_.output_scanline * stride];
            jpeg_read_scanlines(&codec_, &row, 1);
        }
    }

    // Adobe's programs store how much of each ink is absent.
    bool inks_inverted() const { return codec_.saw_Adobe_marker != 0; }

private:
    jpeg_decompress_struct codec_{};
    jpeg_progress_mgr progress_{};
    Failure failure_;
};

class Encoder {
public:
    Encoder() = default;
    Encoder(const Encoder&) = delete;
    Encoder& operator=(const Encoder&) = delete;
    ~Encoder() {
        jpeg_destroy_compress(&codec_);
        std::free(buffer_);
    }

    ByteView encode(const Image& image, int quality) {
        codec_.err = failure_.handler();
        if (setjmp(failure_.jump) != 0)
            throw Error(std::string("cannot make a JPEG: ") + failure_.message.data());
        jpeg_create_compress(&codec_);
        jpeg_mem_dest(&codec_, &buffer_, &size_);
        codec_.image_width = image.width;
        codec_.image_height = image.height;
        codec_.input_components = static_cast<int>(image.channels);
        codec_.in_color_space = image.channels == 4 ? JCS_EXT_RGBX : JCS_RGB;
        jpeg_set_defaults(&codec_);
        jpeg_set_quality(&codec_, quality, TRUE);
        codec_.optimize_coding = TRUE;
        jpeg_start_compress(&codec_, TRUE);
        const std::size_t stride = std::size_t{image.width} * image.channels;
        while (codec_.next_scanline < image.height) {
            auto* row = const_cast<JSAMPLE*>(&image.pixels[codec_.next_scanline * stride]);
            jpeg_write_scanlines(&codec_, &row, 1);
        }
        jpeg_finish_compress(&codec_);
        return {reinterpret_cast<const char*>(buffer_), size_};
    }

private:
    jpeg_compress_struct codec_{};
    Failure failure_;
    unsigned char* buffer_ = nullptr;
    unsigned long size_ = 0;
};

void cmyk_to_rgb(Image& image, bool inverted) {
    const std::size_t count = image.pixels.size() / 4;
    const auto paper = [&](std::size_t at) { return inverted ? image.pixels[at] : 255 - image.pixels[at]; };
    for (std::size_t i = 0; i < count; ++i) {
        const int black = paper(i * 4 + 3);
        for (std::size_t c = 0; c < 3; ++c) image.pixels[i * 3 + c] = (paper(i * 4 + c) * black + 127) / 255;
    }
    image.channels = 3;
    image.pixels.resize(count * 3);
}

}  // namespace

Size read_jpeg_size(ByteView bytes) {
    return Decoder().read_header(bytes);
}

Image read_jpeg(ByteView bytes) {
    Decoder decoder;
    decoder.read_header(bytes);
    Image image;
    decoder.read_pixels(image);
    if (image.channels == 4) cmyk_to_rgb(image, decoder.inks_inverted());
    return image;
}

Bytes write_jpeg(const Image& image, int quality) {
    return Bytes(Encoder().encode(image, quality));
}

}  // namespace difbuild::image
