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
// Runs `work` with at most `threads` threads for the calls above; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& work);

struct Cancelled {};

// While this lives, every parallel_for in the process throws Cancelled once `cancelled` returns true.
class Cancellation {
public:
    explicit Cancellation(const std::function<bool()>& cancelled);
    Cancellation(const Cancellation&) = delete;
    Cancellation& operator=(const Cancellation&) = delete;
    ~Cancellation();

    static void throw_if_due();
};

}  // namespace difbuild
