#pragma once

#include <atomic>
#include <cstdint>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::randomize {

// Counts the comparisons of things with lines and with one another over a whole WAD. No limit on their
// numbers bounds these, since all may be heaped in one place. Thread-safe.
class Effort {
public:
    static constexpr std::uint64_t limit = 2'000'000'000;

    void spend(std::uint64_t steps) {
        if ((spent_ += steps) > limit) {
            throw Error(
                "the things and lines of this WAD lie so densely that placing them is over the limit of 2 "
                "billion steps; split it, or thin them out");
        }
    }

private:
    std::atomic<std::uint64_t> spent_ = 0;
};

}  // namespace difbuild::randomize
