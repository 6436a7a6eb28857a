#include "base/parallel.h"

#include <doctest/doctest.h>

#include <atomic>
#include <stdexcept>
#include <thread>

namespace difbuild {
namespace {

TEST_CASE("an exception in one turn of a loop does not cut short a loop inside another turn") {
    std::atomic<bool> inner_began = false;
    std::atomic<int> done = 0;
    const auto fail = [&] {
        while (!inner_began) std::this_thread::yield();
        throw std::runtime_error("failed");
    };
    const auto count = [&] {
        parallel_for(200, 1, [&](std::size_t) {
            inner_began = true;
            std::this_thread::sleep_for(std::chrono::microseconds(100));
            ++done;
        });
    };
    CHECK_THROWS_AS(with_threads(4, [&] { in_parallel(count, fail); }), std::runtime_error);
    CHECK(done == 200);
}

TEST_CASE("a cancelled loop throws rather than return with its work half done") {
    std::atomic<int> done = 0;
    const std::function<bool()> enough = [&] { return done >= 10; };
    const Cancellation cancellation(enough);
    CHECK_THROWS_AS(parallel_for(100000, 1, [&](std::size_t) { ++done; }), Cancelled);
    CHECK(done < 100000);
}

}  // namespace
}  // namespace difbuild
