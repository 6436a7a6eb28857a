#include "base/data/bytes.h"

#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

void ByteReader::seek(std::size_t position) {
    if (position > data_.size()) {
        throw Error(
            fmt::format("the file is cut off or damaged: it points to byte {} of {}; restore it from a copy",
                        position, data_.size()));
    }
    at_ = position;
}

void ByteReader::fail_short(std::size_t count, std::size_t item_size) const {
    const std::string wanted =
        item_size == 1 ? std::to_string(count) : fmt::format("{} x {}", count, item_size);
    throw Error(fmt::format(
        "the file is cut off or damaged: it needs {} bytes at byte {}, and {} remain; restore it from a copy",
        wanted, at_, remaining()));
}

}  // namespace difbuild
