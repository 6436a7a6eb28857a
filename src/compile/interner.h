// Keeps each value once in a list, as a file's tables of points and planes do.
#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <vector>

namespace difbuild::compile {

// One interner serves one list, which must grow only through it.
template <class T, class Hash = boost::hash<T>>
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
