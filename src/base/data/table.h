// Flat storage: vectors indexed by typed ids, runs of a shared vector, and a hash index into either.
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

constexpr std::uint64_t mix(std::uint64_t hash, std::uint64_t value) {
    hash = (hash ^ value) * 0x9E3779B97F4A7C15;
    return hash ^ (hash >> 32);
}

// Hashes to indices of items that live elsewhere; one hash may have several. Open addressing, because the
// compiler interns every point and plane, and a node-based map would spend its time allocating.
class HashIndex {
public:
    explicit HashIndex(std::size_t expected = 0) {
        std::size_t size = 16;
        while (size < 2 * expected) size *= 2;
        slots_.resize(size);
    }

    template <class Accept>
    std::optional<std::uint32_t> find(std::uint64_t hash, Accept accept) const {
        const std::uint32_t tag = tag_of(hash);
        for (std::size_t at = tag & mask(); slots_[at].index != vacant; at = (at + 1) & mask()) {
            if (slots_[at].tag == tag && accept(slots_[at].index)) return slots_[at].index;
        }
        return std::nullopt;
    }

    void insert(std::uint64_t hash, std::uint32_t index) {
        if (2 * ++used_ > slots_.size()) {
            std::vector<Slot> old(2 * slots_.size());
            old.swap(slots_);
            for (const Slot& slot : old) {
                if (slot.index != vacant) place(slot);
            }
        }
        place({tag_of(hash), index});
    }

    // The index in `items` of the item equal to this one, which is appended if there is none.
    template <class T>
    std::uint32_t intern(std::vector<T>& items, const T& item, std::uint64_t hash) {
        if (const auto found = find(hash, [&](std::uint32_t i) { return items[i] == item; })) return *found;
        insert(hash, items.size());
        items.push_back(item);
        return items.size() - 1;
    }

private:
    static constexpr std::uint32_t vacant = 0xFFFFFFFF;
    struct Slot {
        std::uint32_t tag = 0;
        std::uint32_t index = vacant;
    };

    static std::uint32_t tag_of(std::uint64_t hash) { return (hash * 0xD6E8FEB86659FD93) >> 32; }
    std::size_t mask() const { return slots_.size() - 1; }
    void place(Slot slot) {
        std::size_t at = slot.tag & mask();
        while (slots_[at].index != vacant) at = (at + 1) & mask();
        slots_[at] = slot;
    }

    std::vector<Slot> slots_;
    std::size_t used_ = 0;
};

}  // namespace difbuild
