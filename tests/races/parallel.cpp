// base/threads/parallel.h on plain threads, for ThreadSanitizer: it cannot see how Debian's oneTBB hands work
// over, and would call all of that a race.
#include "base/threads/parallel.h"

#include <atomic>
#include <future>

namespace difbuild {
namespace {

std::atomic<int> spare_threads = 3;

}  // namespace

void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& body) {
    // Relaxed, or these counters would order the threads and hide their races.
    constexpr auto relaxed = std::memory_order_relaxed;
    std::atomic<std::size_t> next = 0;
    const Cancellation::Test* cancelled = Cancellation::current();
    const auto work = [&] {
        const Cancellation cancellation(cancelled);
        for (std::size_t i = 0; (i = next.fetch_add(1, relaxed)) < count;) {
            if (count > grain) Cancellation::throw_if_due();
            body(i);
        }
    };
    const bool shared = count > 1 && spare_threads.load(relaxed) > 0;
    if (!shared) return work();

    struct Loan {
        Loan() { spare_threads.fetch_sub(1, relaxed); }
        ~Loan() { spare_threads.fetch_add(1, relaxed); }
    } const loan;
    std::future<void> helper = std::async(std::launch::async, work);
    work();
    helper.get();
}

void with_threads(int threads, const std::function<void()>& work, void (* /*prepare_thread*/)()) {
    if (threads > 0) spare_threads = threads - 1;
    work();
}

}  // namespace difbuild
