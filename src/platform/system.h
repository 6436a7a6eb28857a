// What the build needs of the operating system besides whole files. The folder "" is the current one.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace difbuild {

enum class FileKind : std::uint8_t { none, file, folder, linked_folder };

// Changes whenever the file does, unless both happen within one tick of the file system's clock.
struct Stamp {
    std::int64_t size = -1;     // -1 if there is nothing at the path.
    std::int64_t modified = 0;  // Nanoseconds since 1970.
    std::int64_t changed = 0;
    std::uint64_t inode = 0;
    std::uint64_t is_folder = 0;

    bool exists() const { return size >= 0; }
    // Whether it is old enough that the next change is sure to alter it.
    bool is_settled() const;
    friend bool operator==(const Stamp&, const Stamp&) = default;
};

// Follows links.
Stamp stamp_of(const std::string& path);
std::int64_t nanoseconds_since_1970();

// Whether some process has the file open for writing, where the system can tell.
bool is_being_written(const std::string& path);

// Files and folders only, in no order. Returns false if the folder cannot be listed.
bool list_folder(const std::string& folder, const std::function<void(std::string_view, FileKind)>& visit);

// Whether write_file_atomically uses this name, and whether it was left by a process that has gone.
bool is_temporary_name(std::string_view name);
bool is_abandoned_temporary(std::string_view name);

// These throw Error.
std::string current_folder();
void enter_folder(const std::string& folder);
void make_folders(const std::string& folder);
// With every link resolved; the end of it need not exist.
std::string real_path(const std::string& path);

// False if it is still there.
bool remove_file(const std::string& path);
bool remove_empty_folder(const std::string& path);
void remove_tree(const std::string& path);

// A new folder that is removed with this object.
class ScratchFolder {
public:
    // Inside the system's temporary folder, if `parent` is empty. Throws Error.
    explicit ScratchFolder(const std::string& parent);
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() { remove_tree(path_); }
    const std::string& path() const { return path_; }

private:
    std::string path_;
};

// A lock on a folder, which the system releases however the process ends.
class FolderLock {
public:
    // If it has to wait, it asks `keep_waiting` now and then. Throws Error.
    FolderLock(const std::string& folder, bool exclusive, const std::function<bool()>& keep_waiting);
    FolderLock(const FolderLock&) = delete;
    FolderLock& operator=(const FolderLock&) = delete;
    ~FolderLock();
    bool held() const { return held_; }

private:
    int descriptor_;
    bool held_ = false;
};

// The width of the terminal on stderr; 0 if that is no terminal.
int terminal_columns();
bool stdout_is_terminal();

// From now on Ctrl-C and its like only set what `interrupted` returns; a second one ends the process.
void catch_interrupts();
bool interrupted();

}  // namespace difbuild
