#pragma once

#include <list>
#include <map>
#include <memory>
#include <unordered_map>

#include "engine/cache/result.h"
#include "engine/graph/rule.h"

namespace difbuild {

// What outlives a build, for `watch`: the results that the last few builds used, and the memos of the last
// few targets of each rule that were worked on. Thread-safe.
class ResultMemory {
public:
    std::shared_ptr<Result> find(const Hash& key);
    // A part of it that equals one in memory is replaced by that one, so no other thread may have it yet.
    void keep(const std::shared_ptr<Result>& result);
    void forget(const Hash& key);

    std::shared_ptr<Memo> memo_of(const Target& target, const std::string& stage, const std::string& scope);

    // After each build.
    void age();

private:
    struct Kept {
        std::shared_ptr<Result> result;
        std::uint64_t last_use = 0;
    };
    struct Worked {
        std::string target;
        std::map<std::pair<std::string, std::string>, std::shared_ptr<Memo>> by_place;
    };

    std::mutex mutex_;
    std::unordered_map<Hash, Kept> kept_;
    std::unordered_map<Hash, std::weak_ptr<Body>> bodies_;
    std::vector<std::shared_ptr<Body>> replaced_;  // Freeing them can wait until the outputs are written.
    // For each rule, the latest first. So the targets that are made from an interior cannot displace it.
    std::map<std::string, std::list<Worked>> worked_;
    std::uint64_t builds_ = 0;
    std::uint64_t size_ = 0;
};

}  // namespace difbuild
