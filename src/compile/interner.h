// Keeps each value once in a list, as a file's tables of points and planes do.
#pragma once

#include <array>
#include <bit>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

#include "base/data/table.h"

namespace difbuild::compile {

// For the file's points and planes, which never hold -0.
struct FloatsHash {
    template <std::size_t N>
    std::size_t operator()(const std::array<float, N>& values) const {
        std::uint64_t hash = 0;
        for (const float value : values) hash = mix(hash, std::bit_cast<std::uint32_t>(value));
        return hash;
    }
};

// One interner serves one list, which must grow only through it.
template <class T, class Hash = FloatsHash>
class Interner {
public:
    explicit Interner(std::size_t expected = 0) { indices_.reserve(expected); }

    // The index in `items` of the item equal to this one, which is appended if there is none.
    std::uint32_t intern(std::vector<T>& items, const T& item) {
        const auto [entry, is_new] = indices_.try_emplace(item, static_cast<std::uint32_t>(items.size()));
        if (is_new) items.push_back(item);
        return entry->second;
    }

private:
    boost::unordered_flat_map<T, std::uint32_t, Hash> indices_;
};

}  // namespace difbuild::compile
