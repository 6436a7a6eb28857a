// Flat storage: vectors indexed by typed ids, and runs of a shared vector.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace difbuild {

// An id is an `enum class` over a 32-bit index, so that ids of different tables cannot be mixed up.
template <class Id>
constexpr std::uint32_t index_of(Id id) {
    return static_cast<std::uint32_t>(id);
}

// Consecutive ids, for a range-based loop.
template <class Id>
struct IdRange {
    struct Iterator {
        std::uint32_t at;
        Id operator*() const { return Id{at}; }
        void operator++() { ++at; }
        bool operator!=(Iterator other) const { return at != other.at; }
    };
    std::uint32_t first = 0;
    std::uint32_t count = 0;
    Iterator begin() const { return {first}; }
    Iterator end() const { return {first + count}; }
};

// A vector that only ids of one type can index.
template <class Id, class T>
struct Table {
    std::vector<T> items;

    T& operator[](Id id) { return items[index_of(id)]; }
    const T& operator[](Id id) const { return items[index_of(id)]; }
    std::uint32_t size() const { return static_cast<std::uint32_t>(items.size()); }
    IdRange<Id> ids() const { return {0, size()}; }
    Id add(T item) {
        items.push_back(std::move(item));
        return Id{size() - 1};
    }
};

// A run of items in a vector that is kept elsewhere. Unlike a span, it stays valid when the vector grows.
struct Slice {
    std::uint32_t start = 0;
    std::uint32_t count = 0;

    template <class T>
    std::span<const T> of(const std::vector<T>& items) const {
        return {items.data() + start, count};
    }
};

template <class T, class Range>
Slice append_slice(std::vector<T>& items, const Range& more) {
    const auto start = static_cast<std::uint32_t>(items.size());
    items.insert(items.end(), more.begin(), more.end());
    return {start, static_cast<std::uint32_t>(items.size() - start)};
}

// Folds a value into a running hash. The order matters.
constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 32);
}

}  // namespace difbuild
