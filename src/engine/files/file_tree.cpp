#include "engine/files/file_tree.h"

#include "base/data/serial.h"
#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "platform/files.h"

namespace difbuild {
namespace {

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

Hash hash_on_disk(const std::string& path, const Stamp& stamp) {
    if (!stamp.exists()) return no_file;
    try {
        return stamp.is_folder ? not_a_readable_file : hash_of(read_file(path));
    } catch (const Error&) {
        return not_a_readable_file;  // Whoever needs its bytes will report why.
    }
}

FileTree::FileTree(State& state) : state_(state) {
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
}

File& FileTree::file(std::string_view path) {
    return files_.find_or_add(file_id(path), path);
}

Folder& FileTree::folder(std::string_view path) {
    return folders_.find_or_add(folder_id(path), path);
}

File& FileTree::declare(const std::string& path, TargetId producer, bool side) {
    File& output = file(path);
    output.producers.push_back(producer);
    if (output.producers.size() > 1) return output;
    output.side = side;
    Folder* inner = &folder(folder_of(path));
    inner->declared_files.push_back(&output);
    while (!std::exchange(inner->declared, true) && !name_of(inner->path).empty() &&
           name_of(inner->path) != "..") {
        Folder& outer = folder(folder_of(inner->path));
        outer.declared_folders.push_back(inner);
        inner = &outer;
    }
    return output;
}

void FileTree::seal() {
    files_.seal();
    folders_.seal();
}

Hash FileTree::hash(File& file) {
    const std::lock_guard lock(file.mutex);
    if (file.examined) return file.hash;
    if (const Stamp stamp = stamp_of(file.path); stamp != file.stamp) {
        const bool settled = stamp.is_settled();
        const Hash hash = hash_on_disk(file.path, stamp);
        remember(file, stamp, settled && hash != not_a_readable_file, hash);
    }
    finish_examining(file);
    return file.hash;
}

Hash FileTree::read(File& file, Bytes& bytes) {
    const std::lock_guard lock(file.mutex);
    if (file.unwritten) {
        bytes = *file.unwritten;
        return file.hash;
    }
    const Stamp stamp = stamp_of(file.path);
    const bool settled = stamp.is_settled();
    bytes = read_file(file.path);
    remember(file, stamp, settled, hash_of(bytes));
    finish_examining(file);
    return file.hash;
}

bool FileTree::is_ours(File& file) {
    const Hash now = hash(file);
    const std::lock_guard lock(file.mutex);
    return now != no_file && now == file.written;
}

bool FileTree::write(File& file, const Hash& hash, const std::function<ByteView()>& bytes) {
    this->hash(file);
    const std::lock_guard lock(file.mutex);
    const bool differs = file.hash != hash;
    if (differs) {
        write_file_atomically(file.path, bytes());
        remember(file, untrusted, false, hash);
    }
    file.update(file.written, hash);
    file.update(file.written_as_side, file.side);
    return differs;
}

void FileTree::pretend_to_write(File& file, const Hash& hash, ByteView bytes) {
    this->hash(file);
    const std::lock_guard lock(file.mutex);
    file.hash = hash;
    file.unwritten = bytes;
}

bool FileTree::retract(File& file) {
    const bool ours = is_ours(file);
    const std::lock_guard lock(file.mutex);
    if (ours && !remove_file(file.path))
        throw Error("cannot remove this file; check its folder's permissions", file.path);
    if (ours) remember(file, {}, true, no_file);
    file.update(file.written, no_file);
    return ours;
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

void FileTree::save(bool prune) {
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
}

}  // namespace difbuild
