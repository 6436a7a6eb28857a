#include "engine/tree.h"

#include <algorithm>

#include "base/diagnostic.h"
#include "base/files.h"
#include "base/paths.h"
#include "base/serial.h"
#include "base/text.h"

namespace difbuild {
namespace {

constexpr Stamp untrusted{.size = -2};

// The lowest bit tells a folder from a file of the same path.
NodeId file_id(std::string_view path) {
    return hash_of(path).low & ~NodeId{1};
}

NodeId folder_id(std::string_view path) {
    return hash_of(path).low | 1;
}

std::uint64_t folded_hash(std::string_view name) {
    std::uint64_t hash = 0;
    for (const char c : name) hash = hash * 131 + static_cast<unsigned char>(c | 0x20);
    return hash;
}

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

template <class T>
void update(Node& node, T& field, T value) {
    if (field != value) node.stored = false;
    field = std::move(value);
}

// `stamp` was taken before the reading.
void remember(File& file, const Stamp& stamp, bool settled, const Hash& hash) {
    update(file, file.stamp, settled ? stamp : untrusted);
    update(file, file.hash, hash);
}

void finish_examining(File& file) {
    if (file.examined) return;
    file.foreign = file.hash != no_file && file.hash != file.written;
    file.examined = true;
}

// The entries that are `name` in any case: the exact one first, then in order.
std::vector<Folder::Entry> spellings(Folder& folder, std::string_view name) {
    std::call_once(folder.indexed, [&] {
        folder.by_folded_name = HashIndex(folder.entries.size());
        for (std::uint32_t i = 0; i < folder.entries.size(); ++i) {
            folder.by_folded_name.insert(folded_hash(folder.entries[i].name), i);
        }
    });
    std::vector<Folder::Entry> found;
    folder.by_folded_name.find(folded_hash(name), [&](std::uint32_t i) {
        if (equal_ignoring_case(folder.entries[i].name, name)) found.push_back(folder.entries[i]);
        return false;
    });
    std::ranges::sort(found, {},
                      [&](const Folder::Entry& entry) { return std::pair(entry.name != name, entry.name); });
    return found;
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

template <class T>
std::vector<T*> Tree::Nodes<T>::where(const std::function<bool(T&)>& accept) {
    std::vector<T*> found;
    const std::lock_guard lock(late_mutex_);
    for (std::deque<T>* nodes : {&early_, &late_}) {
        for (T& node : *nodes) {
            if (accept(node)) found.push_back(&node);
        }
    }
    return found;
}

template <class T>
T* Tree::Nodes<T>::find(NodeId id, bool sealed) {
    if (const auto at = index_.find(id, [&](std::uint32_t i) { return early_[i].id == id; }))
        return &early_[*at];
    if (!sealed) return nullptr;
    const std::lock_guard lock(late_mutex_);
    const auto found = late_index_.find(id);
    return found == late_index_.end() ? nullptr : found->second;
}

template <class T>
T& Tree::Nodes<T>::add(NodeId id, std::string_view path, bool sealed) {
    if (T* known = find(id, false)) return *known;
    const auto append_to = [&](std::deque<T>& nodes) -> T& {
        T& node = nodes.emplace_back();
        node.id = id;
        node.path = path;
        node.stamp = untrusted;
        return node;
    };
    if (!sealed) {
        index_.insert(id, early_.size());
        return append_to(early_);
    }
    const std::lock_guard lock(late_mutex_);
    T*& slot = late_index_[id];
    if (slot == nullptr) slot = &append_to(late_);
    return *slot;
}

Tree::Tree(State& state) : state_(state) {
    state.for_each(State::Shelf::nodes, [&](NodeId id, ByteView bytes) {
        if ((id & 1) == 0) {
            const auto stored = decode<StoredFile>(bytes);
            File& file = files_.add(id, stored.path, false);
            file.stamp = stored.stamp;
            file.hash = stored.hash;
            file.written = stored.written;
            file.written_as_side = stored.written_as_side;
            file.stored = true;
        } else {
            auto stored = decode<StoredFolder>(bytes);
            Folder& folder = folders_.add(id, stored.path, false);
            folder.stamp = stored.stamp;
            folder.names = std::move(stored.names);
            folder.stored = true;
        }
    });
}

File& Tree::file(std::string_view path) {
    return files_.add(file_id(path), path, sealed_);
}

Folder& Tree::folder(std::string_view path) {
    return folders_.add(folder_id(path), path, sealed_);
}

File* Tree::known_file(NodeId id) {
    return files_.find(id, sealed_);
}

Folder* Tree::known_folder(NodeId id) {
    return folders_.find(id, sealed_);
}

File& Tree::declare(const std::string& path, TargetId producer, bool side) {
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

void Tree::seal() {
    sealed_ = true;
}

Hash Tree::hash(File& file) {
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

Hash Tree::read(File& file, Bytes& bytes) {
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

bool Tree::is_ours(File& file) {
    const Hash now = hash(file);
    const std::lock_guard lock(file.mutex);
    return now != no_file && now == file.written;
}

bool Tree::write(File& file, const Hash& hash, const std::function<ByteView()>& bytes) {
    this->hash(file);
    const std::lock_guard lock(file.mutex);
    const bool differs = file.hash != hash;
    if (differs) {
        write_file_atomically(file.path, bytes());
        remember(file, untrusted, false, hash);
    }
    update(file, file.written, hash);
    update(file, file.written_as_side, file.side);
    return differs;
}

void Tree::pretend_to_write(File& file, const Hash& hash, ByteView bytes) {
    this->hash(file);
    const std::lock_guard lock(file.mutex);
    file.hash = hash;
    file.unwritten = bytes;
}

bool Tree::retract(File& file) {
    const bool ours = is_ours(file);
    const std::lock_guard lock(file.mutex);
    if (ours && !remove_file(file.path))
        throw Error("cannot remove this file; check its folder's permissions", file.path);
    if (ours) remember(file, {}, true, no_file);
    update(file, file.written, no_file);
    return ours;
}

Folder& Tree::list(Folder& folder) {
    if (folder.examined) return folder;
    if (const Stamp stamp = stamp_of(folder.path); stamp != folder.stamp) {
        bool settled = stamp.is_settled();
        Bytes names;
        const auto add = [&](std::string_view name, FileKind kind) {
            if (!is_temporary_name(name)) {
                names.append(1, static_cast<char>(kind)).append(name).append(1, '\0');
                return;
            }
            settled = false;
            if (state_.writable() && is_abandoned_temporary(name)) remove_file(join_path(folder.path, name));
        };
        if (stamp.is_folder && !list_folder(folder.path, add)) settled = false;
        update(folder, folder.stamp, settled ? stamp : untrusted);
        update(folder, folder.names, std::move(names));
    }
    for (std::size_t at = 0; at < folder.names.size();) {
        const std::string_view name = folder.names.c_str() + at + 1;
        folder.entries.push_back({name, static_cast<FileKind>(folder.names[at])});
        at += name.size() + 2;
    }
    folder.examined = true;
    return folder;
}

Folder& Tree::complete(Folder& folder) {
    if (folder.completed) return folder;
    const std::lock_guard lock(folder.mutex);
    if (folder.completed) return folder;
    list(folder);

    // A sum, so that the order of the listing does not matter.
    const auto count = [&](NodeId id, std::uint64_t role) {
        folder.digest.low += mix(id, role);
        folder.digest.high += mix(role, id * id);
    };
    std::string path = join_path(folder.path, "-");
    const std::size_t prefix = path.size() - 1;
    for (Folder::Entry& entry : folder.entries) {
        path.replace(prefix, std::string::npos, entry.name);
        const NodeId id = file_id(path);
        File* file = files_.find(id, false);
        if (file != nullptr && !file->producers.empty()) {
            file->listed = true;
            entry.kind = FileKind::file;  // What is inside an output folder is not for look-ups.
            if (file->side && hash(*file) != no_file && file->foreign) count(id, 1);
        } else if (entry.kind != FileKind::file) {
            Folder* inner = folders_.find(id | 1, false);
            if (inner != nullptr && inner->declared) inner->listed = true;
            if (inner == nullptr || !inner->declared) count(id | 1, static_cast<int>(entry.kind));
        } else if (file == nullptr || is_visible(path, nullptr)) {
            count(id, 0);
        }
    }
    for (Node* node : folder.declared_files) {
        const auto& file = static_cast<File&>(*node);
        count(file.id, file.side ? 4 : 5);
        if (!file.listed) folder.entries.push_back({name_of(file.path), FileKind::file});
    }
    for (Node* node : folder.declared_folders) {
        count(node->id, static_cast<int>(FileKind::folder));
        if (!static_cast<Folder&>(*node).listed)
            folder.entries.push_back({name_of(node->path), FileKind::folder});
    }
    folder.completed = true;
    return folder;
}

Folder& Tree::open(std::string_view path, Viewer* viewer) {
    if (viewer == nullptr) return list(folder(path));
    Folder& opened = complete(folder(path));
    viewer->consulted(opened);
    return opened;
}

bool Tree::is_visible(const std::string& path, Viewer* viewer) {
    File* file = files_.find(file_id(path), false);
    if (file == nullptr) return true;
    if (!file->producers.empty()) return viewer != nullptr && viewer->sees_output(*file);
    {
        const std::lock_guard lock(file->mutex);
        if (file->written == no_file) return true;
    }
    return !is_ours(*file);
}

std::optional<std::string> Tree::find_below(const std::string& path, std::span<const std::string_view> names,
                                            Viewer& viewer) {
    for (const Folder::Entry& entry : spellings(open(path, &viewer), names.front())) {
        if ((entry.kind == FileKind::file) != (names.size() == 1)) continue;
        std::string inner = join_path(path, entry.name);
        if (entry.kind != FileKind::file) {
            if (auto found = find_below(inner, names.subspan(1), viewer)) return found;
        } else if (is_visible(inner, &viewer)) {
            return inner;
        }
    }
    return std::nullopt;
}

std::optional<std::string> Tree::find(const std::string& folder, std::string_view name, Viewer& viewer) {
    const std::vector<std::string_view> names = split(name, "/");
    return names.empty() ? std::nullopt : find_below(folder, names, viewer);
}

void Tree::match_below(const std::string& path, std::span<const std::string_view> patterns, Viewer* viewer,
                       std::vector<std::string>& paths) {
    const std::string_view pattern = patterns.front();
    const bool last = patterns.size() == 1;
    const bool any_depth = pattern == "**";
    if (any_depth && !last) match_below(path, patterns.subspan(1), viewer, paths);

    Folder& folder = open(path, viewer);
    const bool by_index = viewer != nullptr && !has_wildcard(pattern);
    const std::vector<Folder::Entry> named =
        by_index ? spellings(folder, pattern) : std::vector<Folder::Entry>{};
    for (const Folder::Entry& entry : by_index ? named : folder.entries) {
        const bool is_file = entry.kind == FileKind::file;
        if (is_file ? !last : last && !any_depth) continue;
        if (!is_file && entry.name.starts_with('.') && !pattern.starts_with('.')) continue;
        if (!matches_name(pattern, entry.name)) continue;
        std::string inner = join_path(path, entry.name);
        if (is_file) {
            if (is_visible(inner, viewer)) paths.push_back(std::move(inner));
        } else if (!any_depth) {
            match_below(inner, patterns.subspan(1), viewer, paths);
        } else if (entry.kind != FileKind::linked_folder) {  // Links may form a loop.
            match_below(inner, patterns, viewer, paths);
        }
    }
}

std::vector<std::string> Tree::match(const std::string& pattern, Viewer* viewer) {
    // Outside the root, the folders before the first wildcard are taken as they are spelled.
    const std::string_view fixed = std::string_view(pattern).substr(0, pattern.find_first_of("*?"));
    const std::string start(leaves_root(pattern) ? folder_of(fixed) : "");
    const std::vector<std::string_view> patterns = split(std::string_view(pattern).substr(start.size()), "/");
    std::vector<std::string> paths;
    if (!patterns.empty()) match_below(start, patterns, viewer, paths);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::vector<std::string> Tree::match(const std::string& pattern, Viewer& viewer) {
    return match(pattern, &viewer);
}

std::vector<std::string> Tree::match_sources(const std::string& pattern) {
    return match(pattern, nullptr);
}

std::vector<File*> Tree::written_files() {
    return files_.where([](File& file) {
        const std::lock_guard lock(file.mutex);
        return file.written != no_file;
    });
}

std::vector<File*> Tree::examined_files() {
    return files_.where([](const File& file) { return file.examined.load(); });
}

std::vector<Folder*> Tree::examined_folders() {
    return folders_.where([](const Folder& folder) { return folder.examined.load(); });
}

void Tree::save(bool prune) {
    const auto must_store = [&](Node& node, bool needed) {
        if (!needed && node.stored && prune) state_.erase(State::Shelf::nodes, node.id);
        return needed && !std::exchange(node.stored, true);
    };
    for (const File* file :
         files_.where([&](File& one) { return must_store(one, one.examined || one.written != no_file); })) {
        state_.put(
            State::Shelf::nodes, file->id,
            encode(StoredFile{file->path, file->stamp, file->hash, file->written, file->written_as_side}));
    }
    for (const Folder* folder : folders_.where([&](Folder& one) { return must_store(one, one.examined); })) {
        state_.put(State::Shelf::nodes, folder->id,
                   encode(StoredFolder{folder->path, folder->stamp, folder->names}));
    }
}

}  // namespace difbuild
