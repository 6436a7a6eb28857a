#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace difbuild::compile {

// Sets of numbers that can be joined. A set goes by its lowest member.
class Sets {
public:
    explicit Sets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    std::uint32_t of(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }
    void join(std::uint32_t a, std::uint32_t b) {
        const std::uint32_t first = of(a), second = of(b);
        parents_[std::max(first, second)] = std::min(first, second);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace difbuild::compile
