// oneTBB, without its headers.
#pragma once

#include <cstddef>
#include <functional>

namespace difbuild {

// Calls `body` for 0 to count - 1, in runs of about `grain`. A thread that waits here takes no outside work,
// so the caller may hold a lock. An exception from `body` is rethrown.
void parallel_for(std::size_t count, std::size_t grain, const std::function<void(std::size_t)>& body);
inline void in_parallel(const std::function<void()>& first, const std::function<void()>& second) {
    parallel_for(2, 1, [&](std::size_t i) { (i == 0 ? first : second)(); });
}
// Runs `work` with at most `threads` threads for the calls above; 0 means one for each core. Each thread
// calls `prepare_thread`, if there is one, before it takes part.
void with_threads(int threads, const std::function<void()>& work, void (*prepare_thread)() = nullptr);

struct Cancelled {};

// Belongs to one piece of work, such as a build. While this lives, every parallel_for that this thread
// starts, and every loop inside those, throws Cancelled once `cancelled` returns true. Other work goes on.
class Cancellation {
public:
    using Test = std::function<bool()>;

    // Null means that the work is never cancelled.
    explicit Cancellation(const Test* cancelled);
    Cancellation(const Cancellation&) = delete;
    Cancellation& operator=(const Cancellation&) = delete;
    ~Cancellation();

    // The test that is in force on this thread, for handing on to another.
    static const Test* current();
    static void throw_if_due();

private:
    const Test* outer_;
};

}  // namespace difbuild
