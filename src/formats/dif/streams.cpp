#include "formats/dif/streams.h"

#include <fmt/core.h>

#include "formats/image/codecs.h"

namespace difbuild::dif {

void fail_damaged(const std::string& cause) {
    throw Error(
        fmt::format("the .dif is damaged, or of a layout that no engine reads: {}; build it again", cause));
}

void fail_too_large(std::uint64_t value, std::uint64_t maximum) {
    throw Error(fmt::format("the .dif format has room for {} where {} is needed; split the map in two",
                            maximum, value));
}

void Writer::grow(std::size_t more) {
    const auto size = static_cast<std::size_t>(at_ - out_.data());
    out_.resize(std::max(size + more, size + size / 2));
    at_ = out_.data() + size;
    end_ = out_.data() + out_.size();
}

// No length is stored: the image ends with its last chunk.
void Reader::png(Bytes& value) {
    const ByteView start = in.rest();
    if (in.take(image::png_signature.size()) != image::png_signature) fail_damaged("a lightmap is not a PNG");
    for (ByteView type; type != "IEND";) {
        std::size_t length = 0;
        for (const char byte : in.take(4)) length = length << 8 | static_cast<std::uint8_t>(byte);
        type = in.take(4);
        in.take(length + sizeof(std::uint32_t));
    }
    value = start.substr(0, start.size() - in.remaining());
}

}  // namespace difbuild::dif
