#include "base/data/byte_sink.h"

namespace difbuild {

void ByteSink::flush() {
    if (used_ > 0) drain_({buffer_.data(), std::exchange(used_, 0)});
}

void ByteSink::overflow(ByteView piece) {
    flush();
    piece.size() < buffer_.size() ? append(piece.data(), piece.size()) : drain_(piece);
}

}  // namespace difbuild
