#include "base/threads/parallel.h"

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

TEST_CASE("a thread that has finished its share of the outermost loop helps with an inner one") {
    const auto meet = [](std::atomic<int>& present) {
        const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
        for (++present; present < 2 && std::chrono::steady_clock::now() < deadline;)
            std::this_thread::yield();
        return present == 2;
    };
    std::atomic<int> in_outer = 0, in_inner = 0, met = 0;
    with_threads(2, [&] {
        const auto caller = std::this_thread::get_id();
        parallel_for(2, 1, [&](std::size_t) {
            meet(in_outer);
            if (std::this_thread::get_id() != caller)
                parallel_for(2, 1, [&](std::size_t) { met += meet(in_inner) ? 1 : 0; });
        });
    });
    CHECK(met == 2);
}

TEST_CASE("a cancelled loop throws rather than return with its work half done") {
    std::atomic<int> done = 0;
    const std::function<bool()> enough = [&] { return done >= 10; };
    const Cancellation cancellation(&enough);
    CHECK_THROWS_AS(parallel_for(100000, 1, [&](std::size_t) { ++done; }), Cancelled);
    CHECK(done < 100000);
}

TEST_CASE("cancelling one piece of work leaves another thread's loops alone") {
    const std::function<bool()> always = [] { return true; };
    const Cancellation cancellation(&always);
    std::atomic<int> done = 0;
    std::thread([&] { parallel_for(100, 1, [&](std::size_t) { ++done; }); }).join();
    CHECK(done == 100);
    CHECK_THROWS_AS(parallel_for(100, 1, [](std::size_t) {}), Cancelled);
}

}  // namespace
}  // namespace difbuild
