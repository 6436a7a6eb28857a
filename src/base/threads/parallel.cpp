#include "base/threads/parallel.h"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_scheduler_observer.h>

namespace difbuild {
namespace {

struct Nesting {
    static inline thread_local int depth = 0;
    Nesting() { ++depth; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;
    ~Nesting() { --depth; }
};

// Has each thread that joins the current arena call a function.
class ThreadEntry : public tbb::task_scheduler_observer {
public:
    explicit ThreadEntry(void (*prepare)()) : prepare_(prepare) { observe(prepare != nullptr); }
    ~ThreadEntry() override { observe(false); }
    void on_scheduler_entry(bool /*is_worker*/) override { prepare_(); }

private:
    void (*prepare_)();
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
    const auto run = [&](const Range& range) {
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
        const ThreadEntry entry(prepare_thread);
        work();
    };
    if (threads <= 0) return run();
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(run);
}

}  // namespace difbuild
