#include "engine/cache/team_cache.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"

namespace difbuild {
namespace {

// Keys cover the code that made an entry, so this changes only if the entries' own layout does.
constexpr std::string_view entry_suffix = ".v1";

std::string entry_name(const Hash& key) {
    return to_hex(key).append(entry_suffix);
}

// Of any version.
bool is_entry_name(std::string_view name) {
    return name.size() > 34 && name.find_first_not_of("0123456789abcdef") == 32 &&
           name.substr(32, 2) == ".v" && name.find_first_not_of("0123456789", 34) == std::string_view::npos;
}

// Without a URL's user and password.
std::string shown(std::string location) {
    if (!is_url(location)) return location;
    const std::size_t host = location.find("://") + 3;
    const std::size_t mark = location.rfind('@');
    return mark == std::string::npos ? location : location.erase(host, mark + 1 - host);
}

}  // namespace

bool is_url(std::string_view location) {
    return location.starts_with("http://") || location.starts_with("https://");
}

Store& TeamCache::store() {
    const std::lock_guard lock(mutex_);
    if (!store_) {
        store_ = is_url(settings_.location) ? http_store(settings_.location, settings_.token)
                                            : folder_store(*disk_, settings_.location, !settings_.read_only);
    }
    return *store_;
}

std::optional<Bytes> TeamCache::get(const Hash& key) {
    if (!can_read_) return std::nullopt;
    try {
        return store().get(entry_name(key));
    } catch (const Error& error) {
        can_read_ = can_write_ = false;
        warn(fmt::format("cannot be read, so the build went on without it: {}", error.diagnostic().message));
        return std::nullopt;
    }
}

void TeamCache::put(const Hash& key, ByteView entry) {
    if (!takes_entries()) return;
    try {
        store().put(entry_name(key), entry);
    } catch (const Error& error) {
        can_write_ = false;
        warn(fmt::format("took no results: {}; if that is as it should be, add --cache-read-only",
                         error.diagnostic().message));
    }
}

void TeamCache::report_damaged(const Hash& key) {
    warn(fmt::format("has a damaged entry, {}; what could not be verified was built here", entry_name(key)));
}

void TeamCache::warn(std::string_view what) {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(warned_, true))
        warning_ = fmt::format("the cache {} {}", shown(settings_.location), what);
}

std::optional<std::string> TeamCache::take_warning() {
    try {
        if (store_ && can_read_) store_->check_access();
    } catch (const Error& error) {
        warn("gave no results: " + error.diagnostic().message);
    }
    const std::lock_guard lock(mutex_);
    return std::exchange(warning_, std::nullopt);
}

Pruned prune_cache(Disk& disk, const std::string& folder, const PruneLimits& limits) {
    std::vector<std::pair<Stamp, std::string>> entries;
    if (!disk.stamp(folder).is_folder)
        throw Error("cannot list this folder; name the one that --cache is given", folder);
    disk.list(folder, [&](std::string_view name, FileKind kind) {
        if (kind != FileKind::file || !is_entry_name(name)) return;
        std::string path = join_path(folder, name);
        const Stamp stamp = disk.stamp(path);
        if (stamp.exists()) entries.emplace_back(stamp, std::move(path));
    });

    std::ranges::sort(entries, std::greater(), [](const auto& entry) { return entry.first.modified; });

    Pruned pruned;
    std::uint64_t size = 0;
    for (const auto& [stamp, path] : entries) {
        size += stamp.size;
        if (size <= limits.size && stamp.modified >= limits.unused_since) {
            ++pruned.kept;
            pruned.kept_bytes += stamp.size;
            continue;
        }
        if (!limits.dry_run && !disk.remove_file(path))
            throw Error("cannot remove this entry; check the folder's permissions", path);
        ++pruned.removed;
        pruned.removed_bytes += stamp.size;
    }
    return pruned;
}

}  // namespace difbuild
