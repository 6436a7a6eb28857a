// Files and folders, as seen from one folder. Paths use '/', and are absolute or relative to that folder,
// which is itself "". Nothing depends on the process's current folder, so several projects can be open at
// once.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "base/data/bytes.h"
#include "platform/clock.h"

namespace difbuild {

// Far above any real map, texture or archive; a larger file is refused before it is read.
constexpr std::uint64_t max_file_size = std::uint64_t{1} << 30;

enum class FileKind : std::uint8_t { none, file, folder, linked_folder };

// Changes whenever the file does, unless both happen within one tick of the file system's clock. The state
// stores it as it is laid out here.
struct Stamp {
    std::int64_t size = -1;     // -1 if there is nothing at the path.
    std::int64_t modified = 0;  // Nanoseconds since 1970.
    std::int64_t changed = 0;   // Of the content or anything else about the file.
    std::uint64_t inode = 0;
    std::uint64_t is_folder = 0;

    bool exists() const { return size >= 0; }
    // Whether it is old enough that the next change is sure to alter it.
    bool is_settled(const Clock& clock) const;
    friend bool operator==(const Stamp&, const Stamp&) = default;
};

// Held until it is destroyed. The system releases it however the process ends.
class FolderLock {
public:
    virtual ~FolderLock() = default;
};

// Thread-safe. A call that fails throws an Error that names the path and the cause, unless it returns a bool.
class Disk {
public:
    virtual ~Disk() = default;

    // Follows links, and never throws.
    virtual Stamp stamp(const std::string& path) const = 0;
    virtual Bytes read(const std::string& path) const = 0;
    // Files and folders only, in no order.
    virtual void list(const std::string& folder,
                      const std::function<void(std::string_view name, FileKind)>& visit) const = 0;
    // Absolute, with every link resolved. The end of it need not exist.
    virtual std::string real_path(const std::string& path) const = 0;
    // Whether it is marked so, even if this user could write it all the same.
    virtual bool is_read_only(const std::string& path) const = 0;
    // Whether some process has the file open for writing, where the system can tell.
    virtual bool is_being_written(const std::string& path) const = 0;
    // Whether the file is there, and the system can tell that no process has it open for writing.
    virtual bool is_closed(const std::string& /*path*/) const { return false; }

    // Passes a file's bytes, piece by piece, to the function that it is given.
    using Pieces = std::function<void(const std::function<void(ByteView)>&)>;

    // These three create missing folders. Readers see the old file or the new one, never a part.
    //
    // They replace whatever is there. Outside .difbuild, write through engine/files/safe_writer.h.
    virtual void write_pieces(const std::string& path, const Pieces& pieces) = 0;
    // With its time and permissions. The copy has reached the disk when this returns.
    virtual void copy(const std::string& from, const std::string& to) = 0;
    virtual void move(const std::string& from, const std::string& to) = 0;
    void write(const std::string& path, ByteView bytes) {
        write_pieces(path, [bytes](const auto& put) { put(bytes); });
    }

    // Creates the file if need be.
    virtual void append(const std::string& path, ByteView bytes) = 0;
    // Sets the file's time to now, if that is allowed.
    virtual void touch(const std::string& path) = 0;
    virtual void make_folders(const std::string& folder) = 0;

    // False if it is still there.
    virtual bool remove_file(const std::string& path) = 0;
    virtual bool remove_empty_folder(const std::string& path) = 0;
    // As much of it as can be removed. Links are not followed.
    virtual void remove_tree(const std::string& path) = 0;

    // Null if another has it. Where the file system has no locks, it is always granted.
    virtual std::unique_ptr<FolderLock> try_lock(const std::string& folder, bool exclusive) = 0;
    // Whether this name is that of a temporary file whose writer, on this machine, has gone.
    virtual bool is_abandoned_temporary(std::string_view name) const = 0;
    // The system's folder for temporary files.
    virtual std::string temporary_folder() const = 0;
    // The name under which SQLite opens this file.
    virtual std::string database_name(const std::string& path) const { return real_path(path); }
};

// Sixteen random digits, for a name that no other process or machine will choose.
std::string unique_name();

// A file is written under a temporary name and then renamed. Machines may share a folder, so the name tells
// which machine and process wrote it.
std::string temporary_name(std::string_view machine, std::int64_t process);
bool is_temporary_name(std::string_view name);
// The process that chose this temporary name; 0 unless that was on this machine.
std::int64_t writer_of_temporary(std::string_view name, std::string_view machine);

// A new folder that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder(Disk& disk, const std::string& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { disk_.remove_tree(path_); }
    const std::string& path() const { return path_; }

private:
    Disk& disk_;
    std::string path_;
};

}  // namespace difbuild
