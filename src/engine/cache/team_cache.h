// The cache that `--cache` names. Whatever goes wrong with it costs one warning, and never the build.
#pragma once

#include <atomic>
#include <functional>

#include "engine/cache/result_store.h"
#include "engine/cache/store.h"

namespace difbuild {

bool is_url(std::string_view location);

class TeamCache : public SharedCache {
public:
    struct Settings {
        std::string location;  // An absolute folder, or a URL.
        bool read_only = false;
        std::string token;
    };

    // Nothing is loaded or connected to until the first call, so a build with nothing to do pays nothing.
    TeamCache(std::unique_ptr<Disk> disk, Settings settings)
        : disk_(std::move(disk)), settings_(std::move(settings)) {}

    std::optional<Bytes> get(const Hash& key) override;
    void put(const Hash& key, ByteView entry) override;
    void report_damaged(const Hash& key) override;

    const std::string& location() const { return settings_.location; }
    bool takes_entries() const { return !settings_.read_only && can_write_; }
    // For the end of a build: what went wrong in it, if anything did and no warning has been given before.
    std::optional<std::string> take_warning();

private:
    Store& store();
    void warn(std::string_view what);

    std::unique_ptr<Disk> disk_;
    Settings settings_;
    std::mutex mutex_;
    std::unique_ptr<Store> store_;
    std::atomic<bool> can_read_ = true;
    std::atomic<bool> can_write_ = true;
    bool warned_ = false;
    std::optional<std::string> warning_;
};

struct Pruned {
    std::size_t removed = 0;
    std::uint64_t removed_bytes = 0;
    std::size_t kept = 0;
    std::uint64_t kept_bytes = 0;
};

struct PruneLimits {
    std::uint64_t size = 0;
    std::int64_t unused_since = 0;  // In nanoseconds since 1970.
    bool dry_run = false;
};

// Removes entries, the longest unused first, and no file that is not one. Throws Error.
Pruned prune_cache(Disk& disk, const std::string& folder, const PruneLimits& limits);

}  // namespace difbuild
