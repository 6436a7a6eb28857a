#include "engine/cache/result_memory.h"

namespace difbuild {
namespace {

constexpr std::uint64_t memory_limit = std::uint64_t{128} << 20;
constexpr std::uint64_t builds_remembered = 4;

}  // namespace

std::shared_ptr<Result> ResultMemory::find(const Hash& key) {
    const std::lock_guard lock(mutex_);
    const auto found = kept_.find(key);
    if (found == kept_.end()) return nullptr;
    found->second.last_use = builds_;
    return found->second.result;
}

void ResultMemory::keep(const std::shared_ptr<Result>& result) {
    forget(result->key);
    const std::lock_guard lock(mutex_);
    if (size_ + size_of(result->head) > memory_limit) {
        kept_.clear();
        size_ = 0;
    }
    if (kept_.try_emplace(result->key, Kept{result, builds_}).second) size_ += size_of(result->head);
}

void ResultMemory::age() {
    const std::lock_guard lock(mutex_);
    ++builds_;
    std::erase_if(kept_, [&](const auto& entry) {
        const bool old = entry.second.last_use + builds_remembered < builds_;
        if (old) size_ -= size_of(entry.second.result->head);
        return old;
    });
}

void ResultMemory::forget(const Hash& key) {
    const std::lock_guard lock(mutex_);
    if (const auto kept = kept_.extract(key)) size_ -= size_of(kept.mapped().result->head);
}

}  // namespace difbuild
