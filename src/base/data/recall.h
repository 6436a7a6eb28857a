// Reuse below the stage. A piece of work is known by a digest of all that it is made from, so what is found
// under that digest is what doing the work would give.
#pragma once

#include <array>
#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/data/hash.h"

namespace difbuild {

// Hashes values by their bytes in memory, so they must hold no padding and no pointers.
class Digest {
public:
    template <class... T>
    void add(const T&... values) {
        static_assert((std::is_trivially_copyable_v<T> && ...));
        (add_bytes(&values, sizeof(T)), ...);
    }
    // For a string, a vector or a span.
    template <class Items>
    void add_all(const Items& items) {
        static_assert(std::is_trivially_copyable_v<std::remove_reference_t<decltype(*items.data())>>);
        const std::size_t size = items.size() * sizeof(*items.data());
        add(size);
        if (size > capacity / 4) return add(hash_of({reinterpret_cast<const char*>(items.data()), size}));
        if (size > 0) add_bytes(items.data(), size);
    }
    Hash finish() const { return hash_of({buffer_.data(), size_}); }

private:
    static constexpr std::size_t capacity = 2048;

    void add_bytes(const void* bytes, std::size_t size) {
        if (size_ + size > capacity) {
            const Hash so_far = finish();
            std::memcpy(buffer_.data(), &so_far, sizeof(so_far));
            size_ = sizeof(so_far);
        }
        std::memcpy(buffer_.data() + size_, bytes, size);
        size_ += size;
    }

    std::array<char, capacity> buffer_;
    std::size_t size_ = 0;
};

// The results of one kind of work, from one run of a stage to the next.
template <class T>
class Recall {
public:
    // What an earlier run made under this key, or else `make()`. Several threads may ask at once.
    template <class Make>
    std::shared_ptr<const T> get(const Hash& key, const Make& make) {
        if (const auto found = earlier_.find(key); found != earlier_.end()) {
            found->second.is_used.store(true, std::memory_order_relaxed);
            return found->second.value;
        }
        auto value = std::make_shared<const T>(make());
        const std::lock_guard lock(mutex_);
        recent_[key].value = value;
        return value;
    }

    // Ends a run, and forgets whatever it did not ask for. So memory stays flat however many runs there are.
    void end_run() {
        std::erase_if(earlier_, [](const auto& entry) { return !entry.second.is_used; });
        earlier_.merge(recent_);
        recent_.clear();
        for (auto& [key, entry] : earlier_) entry.is_used.store(false, std::memory_order_relaxed);
    }

private:
    struct Entry {
        std::shared_ptr<const T> value;
        std::atomic<bool> is_used = false;
    };

    std::unordered_map<Hash, Entry> earlier_;  // No entry comes or goes during a run, so it needs no lock.
    std::unordered_map<Hash, Entry> recent_;
    std::mutex mutex_;
};

// `describe(Digest&)` adds all that `make()` depends on. With nothing to recall from, it is not called.
template <class T, class Describe, class Make>
std::shared_ptr<const T> recall(Recall<T>* from, const Describe& describe, const Make& make) {
    if (from == nullptr) return std::make_shared<const T>(make());
    Digest digest;
    describe(digest);
    return from->get(digest.finish(), make);
}

}  // namespace difbuild
