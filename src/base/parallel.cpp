#include "base/parallel.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace difbuild {

void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& body) {
    if (count <= grain) {
        for (std::size_t i = 0; i < count; ++i) body(i);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(
            Range(0, count, grain),
            [&](const Range& range) {
                for (std::size_t i = range.begin(); i != range.end(); ++i) body(i);
            },
            tbb::simple_partitioner());
    });
}

void in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
    parallel_for(2, 1, [&](std::size_t i) { (i == 0 ? first : second)(); });
}

void with_threads(int threads, const std::function<void()>& work) {
    if (threads <= 0) return work();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

}  // namespace difbuild
