#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

namespace difbuild {

// A hash of the path, so it is the same in every build.
using NodeId = std::uint64_t;

// Files or folders by id; they never move. A build with nothing to do spends its time here, so a search
// touches no node, and those that were known at sealing are found without a lock.
template <class T>
class NodeTable {
public:
    // From now on it is thread-safe.
    void seal() { sealed_ = true; }

    T* find_early(NodeId id) const { return early_.find(id); }

    T* find(NodeId id) {
        if (T* node = early_.find(id)) return node;
        const std::lock_guard lock(mutex_);
        return late_.find(id);
    }

    T& find_or_add(NodeId id, std::string_view path) {
        if (T* node = early_.find(id)) return *node;
        const std::lock_guard lock(mutex_);
        if (T* node = late_.find(id)) return *node;
        if (size_ % block_size == 0) blocks_.push_back(std::make_unique_for_overwrite<Block>());
        T& node = (*blocks_.back())[size_++ % block_size];
        node.id = id;
        node.path = path;
        (sealed_ ? late_ : early_).insert(id, &node);
        return node;
    }

    std::vector<T*> where(const auto& accept) {
        std::vector<T*> found;
        const std::lock_guard lock(mutex_);
        for (std::size_t i = 0; i < size_; ++i) {
            if (T& node = (*blocks_[i / block_size])[i % block_size]; accept(node)) found.push_back(&node);
        }
        return found;
    }

private:
    static constexpr std::size_t block_size = 128;
    using Block = std::array<T, block_size>;

    class Index {
    public:
        T* find(NodeId id) const { return slots_[place_of(id)].node; }

        void insert(NodeId id, T* node) {
            if (2 * ++used_ > slots_.size()) {
                std::vector<Slot> old(2 * slots_.size());
                old.swap(slots_);
                for (const Slot& slot : old) {
                    if (slot.node != nullptr) slots_[place_of(slot.id)] = slot;
                }
            }
            slots_[place_of(id)] = {id, node};
        }

    private:
        struct Slot {
            NodeId id = 0;
            T* node = nullptr;
        };

        std::size_t place_of(NodeId id) const {
            const std::size_t mask = slots_.size() - 1;
            std::size_t at = (id >> 1) & mask;  // The lowest bit is the same for all.
            while (slots_[at].node != nullptr && slots_[at].id != id) at = (at + 1) & mask;
            return at;
        }

        std::vector<Slot> slots_ = std::vector<Slot>(16);
        std::size_t used_ = 0;
    };

    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t size_ = 0;
    Index early_;
    Index late_;
    std::mutex mutex_;
    bool sealed_ = false;
};

}  // namespace difbuild
