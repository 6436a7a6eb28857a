#pragma once

#include <memory>
#include <unordered_map>

#include "engine/cache/result.h"

namespace difbuild {

// Results that outlive a build, for `watch`: those that the last few builds used.
class ResultMemory {
public:
    std::shared_ptr<Result> find(const Hash& key);
    void keep(const std::shared_ptr<Result>& result);
    void forget(const Hash& key);
    // After each build.
    void age();

private:
    struct Kept {
        std::shared_ptr<Result> result;
        std::uint64_t last_use = 0;
    };
    std::mutex mutex_;
    std::unordered_map<Hash, Kept> kept_;
    std::uint64_t builds_ = 0;
    std::uint64_t size_ = 0;
};

}  // namespace difbuild
