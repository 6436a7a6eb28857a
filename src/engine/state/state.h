// The folder .difbuild: a SQLite file and the large results, behind a lock that is held while this object
// lives.
//
// Nothing in it is believed on its own. Every value carries a checksum over its key and bytes, and one that
// fails reads as absent; a file that SQLite cannot use, or of another format version, is started afresh. So
// damage can only cost time. For the same reason nothing is synced to the disk.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "base/data/hash.h"
#include "engine/host.h"

namespace difbuild {

class Database;

inline constexpr const char* state_folder = ".difbuild";
inline constexpr const char* state_database = ".difbuild/state.db";
// Speaks of the last build, so it is removed whenever the state is opened for writing.
inline constexpr const char* stored_snapshot = ".difbuild/snapshot";
// For the files of running commands; emptied whenever the state is opened for writing.
inline constexpr const char* scratch_folder = ".difbuild/scratch";

class State {
public:
    // With `none` there is no state: nothing is found, and nothing is stored.
    enum class Access : std::uint8_t { none, read, write };
    enum class Section : std::uint8_t {
        nodes,      // Files and folders: see FileTree.
        summaries,  // For each target, enough to tell that it is up to date.
        records,    // For each target, how it was last built.
        heads,      // The header of each stage result. Results are evicted by last use.
        bodies,     // The bytes of their parts.
    };

    // While another process has the lock, `keep_waiting` is asked; if it declines, this acts as Access::none.
    State(const Host& host, Access access, const std::function<bool()>& keep_waiting);
    ~State();

    // All thread-safe. Without write access, or after a failure to write, changes are dropped.
    std::optional<Bytes> get(Section section, std::uint64_t id);
    void for_each(Section section, const std::function<void(std::uint64_t, ByteView)>& visit);
    void put(Section section, std::uint64_t id, ByteView value);
    void erase(Section section, std::uint64_t id);
    // Makes a result the last to be evicted.
    void touch(std::uint64_t id);

    // In place of the section of bodies: a plain file, evicted with its result. The caller verifies what it
    // gets.
    bool put_large(std::uint64_t id, const Disk::Pieces& pieces);
    // Throws Error.
    Bytes get_large(std::uint64_t id) const;

    const Host& host() const { return host_; }
    bool writable() const { return writable_; }
    // Evicts results until all is within `size_limit`, and makes the changes last.
    void commit(std::uint64_t size_limit);
    // Gives up the lock early. From then on this acts as Access::none.
    void close();
    // Why changes were dropped, if they were.
    std::optional<std::string> trouble() const;

private:
    void read(const std::function<void()>& work);
    void write(const std::function<void()>& work);

    Host host_;
    std::unique_ptr<FolderLock> lock_;
    std::unique_ptr<Database> database_;
    mutable std::mutex mutex_;
    std::atomic<bool> writable_ = false;
    std::optional<std::string> trouble_;
    std::int64_t changed_at_ = 0;  // 0 if nothing has changed since `commit`.
};

}  // namespace difbuild
