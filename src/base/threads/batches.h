// Parallel work whose tasks each gather a result of their own, to be joined in order.
#pragma once

#include <algorithm>
#include <vector>

#include "base/threads/parallel.h"

namespace difbuild {

// Divides 0 to count - 1 into runs of `size`, and gives what `make(first, end)` returns for each.
template <class Make>
auto in_batches(std::size_t count, std::size_t size, const Make& make) {
    std::vector<decltype(make(count, count))> batches((count + size - 1) / size);
    parallel_for(batches.size(), 1,
                 [&](std::size_t i) { batches[i] = make(i * size, std::min(count, (i + 1) * size)); });
    return batches;
}

// The same for work that returns nothing.
template <class Work>
void for_batches(std::size_t count, std::size_t size, const Work& work) {
    parallel_for((count + size - 1) / size, 1,
                 [&](std::size_t i) { work(i * size, std::min(count, (i + 1) * size)); });
}

}  // namespace difbuild
