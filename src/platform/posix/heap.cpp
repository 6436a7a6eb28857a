#include "platform/heap.h"

#include <malloc.h>
#include <sys/mman.h>

#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>

namespace difbuild {

void prepare_heap() {
    constexpr int huge_page = 2 << 20;
    constexpr int prepared_size = 12 * huge_page;
    thread_local bool prepared = false;
    if (std::exchange(prepared, true)) return;

    // With these, the block below is cut from the heap and stays in it when freed.
    static std::once_flag configured;
    std::call_once(configured, [] {
        ::mallopt(M_MMAP_THRESHOLD, prepared_size + 2 * huge_page);
        ::mallopt(M_TRIM_THRESHOLD, 2 * prepared_size);
    });
    void* block = std::malloc(prepared_size);
    void* start = block;
    std::size_t size = prepared_size;
    if (block != nullptr && std::align(huge_page, huge_page, start, size) != nullptr)
        ::madvise(start, size, MADV_HUGEPAGE);
    std::free(block);
}

}  // namespace difbuild
