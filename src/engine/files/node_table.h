#pragma once

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <cstdint>
#include <memory>
#include <mutex>
#include <string_view>
#include <vector>

#include "engine/files/nodes.h"

namespace difbuild {

// Files or folders by id; they never move. A build with nothing to do spends its time here, so a search
// touches no node, and those that were known at sealing are found without a lock.
template <class T>
class NodeTable {
public:
    // From now on it is thread-safe.
    void seal() { sealed_ = true; }

    // Among those that were known at sealing.
    T* find_early(NodeId id) const { return find_in(early_, id); }

    T* find(NodeId id) {
        if (T* node = find_in(early_, id)) return node;
        const std::lock_guard lock(mutex_);
        return find_in(late_, id);
    }

    T& find_or_add(NodeId id, std::string_view path) {
        if (T* node = find_in(early_, id)) return *node;
        const std::lock_guard lock(mutex_);
        if (T* node = find_in(late_, id)) return *node;
        if (size_ % block_size == 0) blocks_.push_back(std::make_unique_for_overwrite<Block>());
        T& node = (*blocks_.back())[size_++ % block_size];
        node.id = id;
        node.path = path;
        (sealed_ ? late_ : early_).emplace(id, &node);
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

    using Index = boost::unordered_flat_map<NodeId, T*>;

    static T* find_in(const Index& index, NodeId id) {
        const auto found = index.find(id);
        return found == index.end() ? nullptr : found->second;
    }

    std::vector<std::unique_ptr<Block>> blocks_;
    std::size_t size_ = 0;
    Index early_;
    Index late_;
    std::mutex mutex_;
    bool sealed_ = false;
};

}  // namespace difbuild
