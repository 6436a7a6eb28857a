#include "engine/cache/result_memory.h"

#include <algorithm>

namespace difbuild {
namespace {

constexpr std::uint64_t memory_limit = std::uint64_t{128} << 20;
constexpr std::uint64_t builds_remembered = 2;
constexpr std::size_t targets_remembered = 4;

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
    for (std::size_t i = 0; i < result->bodies.size(); ++i) {
        std::weak_ptr<Body>& known = bodies_[result->head.parts[i].hash];
        if (auto equal = known.lock()) {
            replaced_.push_back(std::exchange(result->bodies[i], std::move(equal)));
        } else {
            known = result->bodies[i];
        }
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
    replaced_.clear();
    std::erase_if(bodies_, [](const auto& entry) { return entry.second.expired(); });
}

std::shared_ptr<Memo> ResultMemory::memo_of(const Target& target, const std::string& stage,
                                            const std::string& scope) {
    const std::lock_guard lock(mutex_);
    std::list<Worked>& worked = worked_[target.rule->name];
    if (const auto known = std::ranges::find(worked, target.name(), &Worked::target); known != worked.end()) {
        worked.splice(worked.begin(), worked, known);
    } else {
        worked.push_front({target.name()});
    }
    if (worked.size() > targets_remembered) worked.pop_back();
    std::shared_ptr<Memo>& found = worked.front().by_place[{stage, scope}];
    if (!found) found = std::make_shared<Memo>(true);
    return found;
}

void ResultMemory::forget(const Hash& key) {
    const std::lock_guard lock(mutex_);
    if (const auto kept = kept_.extract(key)) size_ -= size_of(kept.mapped().result->head);
}

}  // namespace difbuild
