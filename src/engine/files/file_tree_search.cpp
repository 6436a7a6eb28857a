// The FileTree's folders: what each holds, and the look-ups by name and by pattern.
#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/files/file_tree.h"

namespace difbuild {
namespace {

std::uint64_t folded_hash(std::string_view name) {
    std::uint64_t hash = 0;
    for (const char c : name) hash = hash * 131 + static_cast<unsigned char>(c | 0x20);
    return hash;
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

Folder& FileTree::list(Folder& folder) {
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
        folder.update(folder.stamp, settled ? stamp : untrusted);
        folder.update(folder.names, std::move(names));
    }
    for (std::size_t at = 0; at < folder.names.size();) {
        const std::string_view name = folder.names.c_str() + at + 1;
        folder.entries.push_back({name, static_cast<FileKind>(folder.names[at])});
        at += name.size() + 2;
    }
    folder.examined = true;
    return folder;
}

Folder& FileTree::complete(Folder& folder) {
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
        File* file = files_.find_early(id);
        if (file != nullptr && !file->producers.empty()) {
            file->listed = true;
            entry.kind = FileKind::file;  // What is inside an output folder is not for look-ups.
            if (file->side && hash(*file) != no_file && file->foreign) count(id, 1);
        } else if (entry.kind != FileKind::file) {
            Folder* inner = folders_.find_early(id | 1);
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

Folder& FileTree::open(std::string_view path, LookupListener* listener) {
    if (listener == nullptr) return list(folder(path));
    Folder& opened = complete(folder(path));
    listener->consulted(opened);
    return opened;
}

bool FileTree::is_visible(const std::string& path, LookupListener* listener) {
    File* file = files_.find_early(file_id(path));
    if (file == nullptr) return true;
    if (!file->producers.empty()) return listener != nullptr && listener->sees_output(*file);
    {
        const std::lock_guard lock(file->mutex);
        if (file->written == no_file) return true;
    }
    return !is_ours(*file);
}

std::optional<std::string> FileTree::find_below(const std::string& path,
                                                std::span<const std::string_view> names,
                                                LookupListener& listener) {
    for (const Folder::Entry& entry : spellings(open(path, &listener), names.front())) {
        if ((entry.kind == FileKind::file) != (names.size() == 1)) continue;
        std::string inner = join_path(path, entry.name);
        if (entry.kind != FileKind::file) {
            if (auto found = find_below(inner, names.subspan(1), listener)) return found;
        } else if (is_visible(inner, &listener)) {
            return inner;
        }
    }
    return std::nullopt;
}

std::optional<std::string> FileTree::find(const std::string& folder, std::string_view name,
                                          LookupListener& listener) {
    const std::vector<std::string_view> names = split(name, "/");
    return names.empty() ? std::nullopt : find_below(folder, names, listener);
}

void FileTree::match_below(const std::string& path, std::span<const std::string_view> patterns,
                           LookupListener* listener, std::vector<std::string>& paths) {
    const std::string_view pattern = patterns.front();
    const bool last = patterns.size() == 1;
    const bool any_depth = pattern == "**";
    if (any_depth && !last) match_below(path, patterns.subspan(1), listener, paths);

    Folder& folder = open(path, listener);
    const bool by_index = listener != nullptr && !has_wildcard(pattern);
    const std::vector<Folder::Entry> named =
        by_index ? spellings(folder, pattern) : std::vector<Folder::Entry>{};
    for (const Folder::Entry& entry : by_index ? named : folder.entries) {
        const bool is_file = entry.kind == FileKind::file;
        if (is_file ? !last : last && !any_depth) continue;
        if (!is_file && entry.name.starts_with('.') && !pattern.starts_with('.')) continue;
        if (!matches_name(pattern, entry.name)) continue;
        std::string inner = join_path(path, entry.name);
        if (is_file) {
            if (is_visible(inner, listener)) paths.push_back(std::move(inner));
        } else if (!any_depth) {
            match_below(inner, patterns.subspan(1), listener, paths);
        } else if (entry.kind != FileKind::linked_folder) {  // Links may form a loop.
            match_below(inner, patterns, listener, paths);
        }
    }
}

std::vector<std::string> FileTree::match(const std::string& pattern, LookupListener* listener) {
    // Outside the root, the folders before the first wildcard are taken as they are spelled.
    const std::string_view fixed = std::string_view(pattern).substr(0, pattern.find_first_of("*?"));
    const std::string start(leaves_root(pattern) ? folder_of(fixed) : "");
    const std::vector<std::string_view> patterns = split(std::string_view(pattern).substr(start.size()), "/");
    std::vector<std::string> paths;
    if (!patterns.empty()) match_below(start, patterns, listener, paths);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::vector<std::string> FileTree::match(const std::string& pattern, LookupListener& listener) {
    return match(pattern, &listener);
}

std::vector<std::string> FileTree::match_sources(const std::string& pattern) {
    return match(pattern, nullptr);
}

}  // namespace difbuild
