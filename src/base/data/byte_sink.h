#pragma once

#include <array>
#include <functional>
#include <utility>

#include "base/data/bytes.h"

namespace difbuild {

// Takes bytes in small pieces and passes them on in large ones, so that an encoding can be hashed or written
// without ever being whole in memory.
class ByteSink {
public:
    using Drain = std::function<void(ByteView)>;

    explicit ByteSink(Drain drain) : drain_(std::move(drain)) {}

    void append(const char* data, std::size_t size) {
        if (size > buffer_.size() - used_) return overflow({data, size});
        std::memcpy(buffer_.data() + used_, data, size);
        used_ += size;
    }
    // Call this after the last piece.
    void flush();

private:
    void overflow(ByteView piece);

    Drain drain_;
    std::size_t used_ = 0;
    std::array<char, 32 << 10> buffer_;
};

}  // namespace difbuild
