#include "platform/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>

namespace difbuild {

void prepare_heap() {
    constexpr int huge_page = 2 << 20;
    // The C library would not cut a block from the heap if it were much larger.
    constexpr int block_size = 12 * huge_page;
    std::array<void*, 2> blocks{};
    thread_local bool prepared = false;
    if (std::exchange(prepared, true)) return;

    // With these, the blocks are cut from the heap and stay in it when freed.
    static std::once_flag configured;
    std::call_once(configured, [] {
        ::mallopt(M_MMAP_THRESHOLD, block_size + 2 * huge_page);
        ::mallopt(M_TRIM_THRESHOLD, 3 * block_size);
    });
    for (void*& block : blocks) {
        void* start = block = std::malloc(block_size);
        std::size_t size = block_size;
        if (block != nullptr && std::align(huge_page, huge_page, start, size) != nullptr)
            ::madvise(start, size, MADV_HUGEPAGE);
    }
    for (void* block : blocks) std::free(block);
}

}  // namespace difbuild
