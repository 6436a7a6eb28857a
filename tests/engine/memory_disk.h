// A disk and a clock in memory, on which the engine can be tested without sleeping or filling a real disk.
#pragma once

#include <atomic>
#include <limits>
#include <map>
#include <mutex>
#include <set>

#include "engine/state/database.h"
#include "platform/disk.h"

namespace difbuild::test {

// Moves only when it is told to, so a test decides whether two changes fall within one tick.
class ManualClock : public Clock {
public:
    std::int64_t now() const override { return now_; }
    void advance_seconds(int seconds) { now_ += seconds * std::int64_t{1'000'000'000}; }

private:
    std::atomic<std::int64_t> now_ = 1'700'000'000'000'000'001;
};

// Stamps files and folders as POSIX does. It has no links, and tells names apart by case.
class MemoryDisk : public Disk {
public:
    using Files = std::map<std::string, Bytes>;

    explicit MemoryDisk(const Clock& clock);

    // In place, as most editors save: the file keeps its inode, and its folder keeps its stamp.
    void save(const std::string& path, ByteView bytes);
    // Whether reading this file, or listing this folder, fails for lack of permission.
    void deny(const std::string& path, bool denied);
    // Every file outside difbuild's own folders.
    Files files() const;
    // The files that were read since the last call, outside difbuild's own folders.
    std::set<std::string> take_reads();

    // Writing more than this many bytes at once fails, as on a disk that is nearly full.
    std::size_t free_space = std::numeric_limits<std::size_t>::max();
    // Is called when a file has been read, before the reader gets the bytes.
    std::function<void(const std::string& path)> after_read;

    Stamp stamp(const std::string& path) const override;
    Bytes read(const std::string& path) const override;
    void list(const std::string& folder,
              const std::function<void(std::string_view, FileKind)>& visit) const override;
    std::string real_path(const std::string& path) const override { return "/memory/" + path; }
    bool is_read_only(const std::string& /*path*/) const override { return false; }
    bool is_being_written(const std::string& /*path*/) const override { return false; }
    void write_pieces(const std::string& path, const Pieces& pieces) override;
    void copy(const std::string& from, const std::string& to) override { write(to, read(from)); }
    void move(const std::string& from, const std::string& to) override;
    void append(const std::string& path, ByteView bytes) override;
    void touch(const std::string& path) override;
    void make_folders(const std::string& folder) override;
    bool remove_file(const std::string& path) override;
    bool remove_empty_folder(const std::string& path) override;
    void remove_tree(const std::string& path) override;
    std::unique_ptr<FolderLock> try_lock(const std::string& folder, bool exclusive) override;
    bool is_abandoned_temporary(std::string_view /*name*/) const override { return false; }
    std::string temporary_folder() const override { return "temporary"; }
    std::string database_name(const std::string& path) const override;

private:
    struct Entry {
        Stamp stamp;
        Bytes bytes;
        bool denied = false;
    };
    struct MemoryDatabase {
        std::string name;
        std::unique_ptr<Database> connection;  // SQLite frees the database with its last connection.
    };

    Entry& create(const std::string& path, bool is_folder);
    void mark_modified(Entry& entry) const;
    void require_space(const std::string& path, std::size_t size) const;

    const Clock& clock_;
    mutable std::recursive_mutex mutex_;
    std::map<std::string, Entry> entries_;
    mutable std::map<std::string, MemoryDatabase> databases_;
    mutable std::set<std::string> reads_;
    std::uint64_t inodes_ = 0;
};

}  // namespace difbuild::test
