#include "engine/files/file_tree.h"

#include "base/data/serial.h"
#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/files/write_log.h"

namespace difbuild {
namespace {

// Lists the outputs that were written since the state was last committed.
constexpr const char* journal = ".difbuild/journal";

// These two tell which outputs are ours, so every later version must still read them.
struct StoredFile {
    std::string path;
    Stamp stamp;
    Hash hash;
    Hash written;
    bool written_as_side;
};

struct StoredFolder {
    std::string path;
    Stamp stamp;
    Bytes names;
};

// Rows are loaded in order, so this puts the files of one folder side by side in memory.
std::uint64_t row_of(const Node& node) {
    constexpr std::uint64_t own_bits = ~std::uint64_t{0} >> 12;
    return (hash_of(folder_of(node.path)).low & ~own_bits) | (node.id & own_bits);
}

// `stamp` was taken before the reading.
void remember(File& file, const Stamp& stamp, bool settled, const Hash& hash) {
    file.update(file.stamp, settled ? stamp : untrusted);
    file.update(file.hash, hash);
}

void finish_examining(File& file) {
    if (file.examined) return;
    file.foreign = file.hash != no_file && file.hash != file.written;
    file.first_hash = file.hash;
    file.examined = true;
}

}  // namespace

FileTree::FileTree(State& state) : state_(state), host_(state.host()) {
    state.for_each(State::Section::nodes, [&](std::uint64_t row, ByteView bytes) {
        if ((row & 1) == 0) {
            auto stored = decode<StoredFile>(bytes);
            File& file = files_.find_or_add(file_id(stored.path), {});
            file.path = std::move(stored.path);
            file.stamp = stored.stamp;
            file.hash = stored.hash;
            file.written = stored.written;
            file.written_as_side = stored.written_as_side;
            file.stored = true;
        } else {
            auto stored = decode<StoredFolder>(bytes);
            Folder& folder = folders_.find_or_add(folder_id(stored.path), stored.path);
            folder.stamp = stored.stamp;
            folder.names = std::move(stored.names);
            folder.stored = true;
        }
    });
    recover_writes();
}

// After a build that was killed.
void FileTree::recover_writes() {
    for (const LoggedWrite& write : read_write_log(host_.disk, journal)) {
        has_journal_ = true;
        if (hash_on_disk(host_.disk, write.path, host_.disk.stamp(write.path)) != write.hash) continue;
        File& output = file(write.path);
        output.update(output.written, write.hash);
        output.update(output.written_as_side, write.side);
    }
}

File& FileTree::file(std::string_view path) {
    if (File* output = on_windows ? output_spelled_like(path) : nullptr) return *output;
    return files_.find_or_add(file_id(path), path);
}

Folder& FileTree::folder(std::string_view path) {
    return folders_.find_or_add(folder_id(path), path);
}

Folder& FileTree::declare_folder(std::string_view path) {
    Folder& declared = folder(path);
    if (!std::exchange(declared.declared, true) && !name_of(path).empty() && name_of(path) != "..")
        declare_folder(folder_of(path)).declared_folders.push_back(&declared);
    return declared;
}

File& FileTree::declare(const std::string& path, TargetId producer, bool side) {
    File& output = file(path);
    output.producers.push_back(producer);
    if (output.producers.size() > 1) return output;
    output.side = side;
    declare_folder(folder_of(path)).declared_files.push_back(&output);
    return output;
}

File& FileTree::declare_set(const std::string& pattern, TargetId producer) {
    File& set = file(pattern);
    set.producers.push_back(producer);
    if (!std::exchange(set.is_set, true)) declare_folder(folder_of(pattern)).declared_sets.push_back(&set);
    has_sets_ = true;
    return set;
}

File* FileTree::find_set(std::string_view path) const {
    const Folder* folder = folders_.find_early(folder_id(folder_of(path)));
    if (folder == nullptr || folder->declared_sets.empty()) return nullptr;
    if (const File* own = files_.find_early(file_id(path)); own != nullptr && !own->producers.empty())
        return nullptr;
    File* best = nullptr;
    for (File* set : folder->declared_sets) {
        const std::string_view pattern = set->path;
        const std::size_t star = pattern.rfind('*');
        const std::size_t ending = pattern.size() - star - 1;
        const bool fits = path.size() >= pattern.size() &&
                          equal_ignoring_case(path.substr(path.size() - ending), pattern.substr(star + 1)) &&
                          equal_ignoring_case(path.substr(0, star), pattern.substr(0, star));
        if (fits && (best == nullptr || best->path.size() < pattern.size())) best = set;
    }
    return best;
}

void FileTree::seal() {
    if (on_windows) follow_respelled_outputs();
    files_.seal();
    folders_.seal();
}

void FileTree::refresh(File& file) {
    if (const Stamp stamp = host_.disk.stamp(file.path); stamp != file.stamp) {
        const bool settled = stamp.is_settled(host_.clock);
        const Hash hash = hash_on_disk(host_.disk, file.path, stamp);
        remember(file, stamp, settled && hash != not_a_readable_file, hash);
    }
    finish_examining(file);
}

Hash FileTree::hash(File& file) {
    const std::lock_guard lock(file.mutex);
    if (!file.examined) refresh(file);
    return file.hash;
}

Hash FileTree::read(File& file, Bytes& bytes) {
    const std::lock_guard lock(file.mutex);
    if (file.unwritten) {
        bytes = *file.unwritten;
        return file.hash;
    }
    const Stamp stamp = host_.disk.stamp(file.path);
    const bool settled = stamp.is_settled(host_.clock);
    bytes = host_.disk.read(file.path);
    remember(file, stamp, settled, hash_of(bytes));
    finish_examining(file);
    return file.hash;
}

bool FileTree::is_ours(File& file) {
    const Hash now = hash(file);
    const std::lock_guard lock(file.mutex);
    return now != no_file && now == file.written;
}

FileTree::Written FileTree::write(File& file, const Hash& hash, const std::function<ByteView()>& bytes,
                                  SafeWriter writer) {
    const std::lock_guard lock(file.mutex);
    // The user may have saved a file here since it was examined.
    refresh(file);
    const bool side = file.side || set_of(file.path) != nullptr;
    Written written{.changed = file.hash != hash};
    if (written.changed) {
        const bool ours = file.hash != no_file && (file.hash == file.written || writer.is_logged(file.path));
        if (state_.writable()) {
            has_journal_ = true;
            log_write(host_.disk, journal, {file.path, hash, side});
        }
        written.kept = writer.write(file.path, bytes(), ours);
        if (!state_.writable()) writer.log(file.path, hash);
        remember(file, untrusted, false, hash);
    }
    file.update(file.written, hash);
    file.update(file.written_as_side, side);
    return written;
}

void FileTree::pretend_to_write(File& file, const Hash& hash, ByteView bytes) {
    this->hash(file);
    const std::lock_guard lock(file.mutex);
    file.hash = hash;
    file.unwritten = bytes;
}

FileTree::Retracted FileTree::retract(File& file) {
    const std::lock_guard lock(file.mutex);
    refresh(file);
    Retracted result{.removed = file.hash != no_file && file.hash == file.written};
    result.restored = SafeWriter(host_.disk).remove(file.path, result.removed);
    file.update(file.written, no_file);
    refresh(file);
    file.retracted = result.removed && !result.restored;
    return result;
}

std::vector<File*> FileTree::written_files() {
    return files_.where([](File& file) {
        const std::lock_guard lock(file.mutex);
        return file.written != no_file;
    });
}

std::vector<File*> FileTree::examined_files() {
    return files_.where([](const File& file) { return file.examined.load(); });
}

std::vector<Folder*> FileTree::examined_folders() {
    return folders_.where([](const Folder& folder) { return folder.examined.load(); });
}

void FileTree::save(bool prune, std::uint64_t size_limit) {
    const auto must_store = [&](Node& node, bool needed) {
        if (!needed && node.stored && prune) state_.erase(State::Section::nodes, row_of(node));
        return needed && !std::exchange(node.stored, true);
    };
    for (const File* file :
         files_.where([&](File& one) { return must_store(one, one.examined || one.written != no_file); })) {
        state_.put(
            State::Section::nodes, row_of(*file),
            encode(StoredFile{file->path, file->stamp, file->hash, file->written, file->written_as_side}));
    }
    for (const Folder* folder : folders_.where([&](Folder& one) { return must_store(one, one.examined); })) {
        state_.put(State::Section::nodes, row_of(*folder),
                   encode(StoredFolder{folder->path, folder->stamp, folder->names}));
    }
    state_.commit(size_limit);
    if (state_.writable() && has_journal_.exchange(false)) host_.disk.remove_file(journal);
}

}  // namespace difbuild
