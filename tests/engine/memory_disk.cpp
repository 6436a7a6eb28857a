#include "memory_disk.h"

#include <algorithm>
#include <utility>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"

namespace difbuild::test {
namespace {

bool is_difbuilds_own(const std::string& path) {
    return path.starts_with(".difbuild");
}

}  // namespace

MemoryDisk::MemoryDisk(const Clock& clock) : clock_(clock) {
    create("", true);
}

void MemoryDisk::mark_modified(Entry& entry) const {
    entry.stamp.size = static_cast<std::int64_t>(entry.bytes.size());
    entry.stamp.modified = entry.stamp.changed = clock_.now();
}

MemoryDisk::Entry& MemoryDisk::create(const std::string& path, bool is_folder) {
    if (const auto found = entries_.find(path); found != entries_.end()) {
        if ((found->second.stamp.is_folder != 0) != is_folder)
            throw Error("cannot write this file: something else has its name", path);
        return found->second;
    }
    if (!path.empty()) mark_modified(create(std::string(folder_of(path)), true));
    Entry& entry = entries_[path];
    entry.stamp = {.inode = ++inodes_, .is_folder = is_folder};
    mark_modified(entry);
    return entry;
}

void MemoryDisk::require_space(const std::string& path, std::size_t size) const {
    if (size > free_space) throw Error("cannot write this file: No space left on device", path);
}

void MemoryDisk::save(const std::string& path, ByteView bytes) {
    const std::lock_guard lock(mutex_);
    Entry& entry = create(path, false);
    entry.bytes = bytes;
    mark_modified(entry);
}

void MemoryDisk::deny(const std::string& path, bool denied) {
    const std::lock_guard lock(mutex_);
    entries_.at(path).denied = denied;
    entries_.at(path).stamp.changed = clock_.now();
}

MemoryDisk::Files MemoryDisk::files() const {
    const std::lock_guard lock(mutex_);
    Files files;
    for (const auto& [path, entry] : entries_) {
        if (!entry.stamp.is_folder && !is_difbuilds_own(path)) files[path] = entry.bytes;
    }
    return files;
}

std::set<std::string> MemoryDisk::take_reads() {
    const std::lock_guard lock(mutex_);
    return std::exchange(reads_, {});
}

Stamp MemoryDisk::stamp(const std::string& path) const {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(path);
    return found == entries_.end() ? Stamp{} : found->second.stamp;
}

Bytes MemoryDisk::read(const std::string& path) const {
    const std::lock_guard lock(mutex_);
    const auto found = entries_.find(path);
    if (found == entries_.end() || found->second.stamp.is_folder)
        throw Error("cannot read this file: No such file", path);
    if (found->second.denied) throw Error("cannot read this file: Permission denied", path);
    Bytes bytes = found->second.bytes;
    if (!is_difbuilds_own(path)) reads_.insert(path);
    if (after_read) after_read(path);
    return bytes;
}

void MemoryDisk::list(const std::string& folder,
                      const std::function<void(std::string_view, FileKind)>& visit) const {
    const std::lock_guard lock(mutex_);
    if (!stamp(folder).is_folder) throw Error("cannot list this folder: No such folder", folder);
    if (entries_.at(folder).denied) throw Error("cannot list this folder: Permission denied", folder);
    std::vector<std::pair<std::string, FileKind>> names;
    for (const auto& [path, entry] : entries_) {
        if (!path.empty() && folder_of(path) == folder)
            names.emplace_back(name_of(path), entry.stamp.is_folder ? FileKind::folder : FileKind::file);
    }
    // Nothing may count on a listing being sorted.
    std::ranges::reverse(names);
    for (const auto& [name, kind] : names) visit(name, kind);
}

void MemoryDisk::write_pieces(const std::string& path, const Pieces& pieces) {
    Bytes bytes;
    pieces([&](ByteView piece) { bytes += piece; });
    const std::lock_guard lock(mutex_);
    require_space(path, bytes.size());
    remove_file(path);
    save(path, bytes);
}

void MemoryDisk::move(const std::string& from, const std::string& to) {
    const std::lock_guard lock(mutex_);
    const Bytes bytes = read(from);
    remove_file(from);
    remove_file(to);
    save(to, bytes);
}

void MemoryDisk::append(const std::string& path, ByteView bytes) {
    const std::lock_guard lock(mutex_);
    require_space(path, bytes.size());
    save(path, create(path, false).bytes + Bytes(bytes));
}

void MemoryDisk::touch(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (entries_.contains(path)) mark_modified(entries_.at(path));
}

void MemoryDisk::make_folders(const std::string& folder) {
    const std::lock_guard lock(mutex_);
    create(folder, true);
}

bool MemoryDisk::remove_file(const std::string& path) {
    const std::lock_guard lock(mutex_);
    if (stamp(path).is_folder) return false;
    remove_tree(path);
    return true;
}

bool MemoryDisk::remove_empty_folder(const std::string& path) {
    const std::lock_guard lock(mutex_);
    const auto lies_inside = [&](const auto& entry) { return entry.first.starts_with(path + '/'); };
    if (!stamp(path).is_folder || std::ranges::any_of(entries_, lies_inside)) return false;
    remove_tree(path);
    return true;
}

void MemoryDisk::remove_tree(const std::string& path) {
    const std::lock_guard lock(mutex_);
    const auto goes = [&](const auto& entry) { return is_within(entry.first, path); };
    std::erase_if(databases_, goes);
    if (std::erase_if(entries_, goes) > 0) mark_modified(entries_.at(std::string(folder_of(path))));
}

std::unique_ptr<FolderLock> MemoryDisk::try_lock(const std::string& /*folder*/, bool /*exclusive*/) {
    return std::make_unique<FolderLock>();
}

std::string MemoryDisk::database_name(const std::string& path) const {
    const std::lock_guard lock(mutex_);
    MemoryDatabase& database = databases_[path];
    if (!database.connection) {
        database.name = "file:/" + unique_name() + "?vfs=memdb";
        database.connection = std::make_unique<Database>(database.name, true);
    }
    return database.name;
}

}  // namespace difbuild::test
