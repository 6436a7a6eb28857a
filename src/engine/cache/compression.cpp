#include "engine/cache/compression.h"

#include <zstd.h>

#include <memory>

#include "base/diagnostics/diagnostic.h"
#include "platform/disk.h"

namespace difbuild {
namespace {

constexpr int compression_level = -1;

}  // namespace

Bytes compress(ByteView bytes) {
    thread_local const std::unique_ptr<ZSTD_CCtx, std::size_t (*)(ZSTD_CCtx*)> context(ZSTD_createCCtx(),
                                                                                       ZSTD_freeCCtx);
    const std::size_t bound = ZSTD_compressBound(bytes.size());
    const auto space = std::make_unique_for_overwrite<char[]>(bound);
    const std::size_t size =
        ZSTD_compressCCtx(context.get(), space.get(), bound, bytes.data(), bytes.size(), compression_level);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    return {space.get(), size};
}

Bytes decompress(ByteView bytes) {
    thread_local const std::unique_ptr<ZSTD_DCtx, std::size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(),
                                                                                       ZSTD_freeDCtx);
    const std::uint64_t size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > max_file_size) throw Error("this is not compressed data");
    Bytes plain(size, '\0');
    if (ZSTD_decompressDCtx(context.get(), plain.data(), size, bytes.data(), bytes.size()) != size) {
        throw Error("the compressed data is damaged");
    }
    return plain;
}

}  // namespace difbuild
