#include "base/threads/parallel.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <utility>

namespace difbuild {
namespace {

struct Nesting {
    static inline thread_local int depth = 0;
    Nesting() { ++depth; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth; }
};

// While this lives, the threads that help with this thread's loops call the function first.
class Preparation {
public:
    using Function = void (*)();
    static inline thread_local Function current = nullptr;

    explicit Preparation(Function prepare) : outer_(std::exchange(current, prepare)) {
        if (prepare != nullptr && prepare != outer_) prepare();
    }
    Preparation(const Preparation&) = delete;
    Preparation& operator=(const Preparation&) = delete;
    ~Preparation() { current = outer_; }

private:
    Function outer_;
};

}  // namespace

void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& body) {
    if (count <= grain) {
        for (std::size_t i = 0; i < count; ++i) body(i);
        return;
    }
    using Range = tbb::blocked_range<std::size_t>;
    // Or an exception in an outer loop would make this one return with its work half done.
    tbb::task_group_context context(tbb::task_group_context::isolated);
    const Cancellation::Test* cancelled = Cancellation::current();
    const auto run = [&, prepare = Preparation::current](const Range& range) {
        const Preparation preparation(prepare);
        const Nesting nesting;
        const Cancellation cancellation(cancelled);
        Cancellation::throw_if_due();
        for (std::size_t i = range.begin(); i != range.end(); ++i) body(i);
    };
    const auto loop = [&] {
        tbb::parallel_for(Range(0, count, grain), run, tbb::simple_partitioner(), context);
    };
    // Isolation would also keep this thread from helping with inner loops, and the outermost has no outside.
    if (Nesting::depth == 0) return loop();
    tbb::this_task_arena::isolate(loop);
}

void with_threads(int threads, const std::function<void()>& work, void (*prepare_thread)()) {
    const auto run = [&] {
        const Preparation preparation(prepare_thread);
        work();
    };
    if (threads <= 0) return run();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(run);
}

}  // namespace difbuild
