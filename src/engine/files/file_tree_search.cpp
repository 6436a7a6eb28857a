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
        for (std::uint32_t i = 0; i < folder.entries.size(); ++i)
            folder.by_folded_name.emplace_back(folded_hash(folder.entries[i].name), i);
        std::sort(folder.by_folded_name.begin(), folder.by_folded_name.end());
    });
    std::vector<Folder::Entry> found;
    const std::pair<std::uint64_t, std::uint32_t> first(folded_hash(name), 0);
    for (auto at = std::ranges::lower_bound(folder.by_folded_name, first);
         at != folder.by_folded_name.end() && at->first == first.first; ++at) {
        const Folder::Entry& entry = folder.entries[at->second];
        if (equal_ignoring_case(entry.name, name)) found.push_back(entry);
    }
    std::ranges::sort(found, {},
                      [&](const Folder::Entry& entry) { return std::pair(entry.name != name, entry.name); });
    return found;
}

// False if the two patterns begin or end so differently that no name can match both.
bool may_overlap(std::string_view a, std::string_view b) {
    const std::size_t start = std::min({a.find_first_of("*?"), b.find_first_of("*?"), a.size()});
    const std::size_t end = std::min(a.size() - a.find_last_of("*?"), b.size() - b.find_last_of("*?")) - 1;
    return equal_ignoring_case(a.substr(0, start), b.substr(0, start)) &&
           equal_ignoring_case(a.substr(a.size() - end), b.substr(b.size() - end));
}

}  // namespace

std::vector<Folder::Entry> Folder::on_disk() const {
    std::vector<Entry> all;
    for (std::size_t at = 0; at < names.size();) {
        const std::string_view name = names.c_str() + at + 1;
        all.push_back({name, static_cast<FileKind>(names[at])});
        at += name.size() + 2;
    }
    return all;
}

void LookupListener::cannot_list(const Folder& folder) {
    throw Error(folder.problem + "; check its permissions", folder.path.empty() ? "." : folder.path);
}

Folder& FileTree::list(Folder& folder) {
    if (folder.examined) return folder;
    if (const Stamp stamp = host_.disk.stamp(folder.path); stamp != folder.stamp) {
        bool settled = stamp.is_settled(host_.clock);
        Bytes names;
        const auto add = [&](std::string_view name, FileKind kind) {
            if (!is_temporary_name(name)) {
                names.append(1, static_cast<char>(kind)).append(name).append(1, '\0');
                return;
            }
            settled = false;
            if (state_.writable() && host_.disk.is_abandoned_temporary(name))
                host_.disk.remove_file(join_path(folder.path, name));
        };
        try {
            if (stamp.is_folder) host_.disk.list(folder.path, add);
        } catch (const Error& error) {
            settled = false;
            // A folder that was removed just now is as good as empty.
            if (host_.disk.stamp(folder.path).is_folder) folder.problem = error.diagnostic().message;
        }
        folder.update(folder.stamp, settled ? stamp : untrusted);
        folder.update(folder.names, std::move(names));
    }
    folder.entries = folder.on_disk();
    folder.examined = true;
    return folder;
}

Folder& FileTree::complete(Folder& folder) {
    if (folder.completed) return folder;
    const std::lock_guard lock(folder.mutex);
    if (folder.completed) return folder;
    list(folder);

    // A sum, so that the order of the listing does not matter. The role tells apart the ways in which one
    // name can be there: as a plain file, a folder, a declared output and so on.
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
    for (const File* set : folder.declared_sets) count(set->id, 6);
    if (!folder.problem.empty()) count(folder.id, 7);
    folder.completed = true;
    return folder;
}

Folder& FileTree::open(std::string_view path, const Search& search) {
    Folder& opened = search.with_outputs ? complete(folder(path)) : list(folder(path));
    if (search.with_outputs) search.listener.consulted(opened);
    if (!opened.problem.empty()) search.listener.cannot_list(opened);
    return opened;
}

bool FileTree::is_visible(const std::string& path, LookupListener* listener) {
    File* file = files_.find_early(file_id(path));
    if (file == nullptr) return true;
    if (!file->producers.empty()) return listener != nullptr && listener->sees_output(*file);
    {
        const std::lock_guard lock(file->mutex);
        if (file->written == no_file) return !file->retracted;
    }
    return !is_ours(*file);
}

std::optional<std::string> FileTree::find_below(const std::string& path,
                                                std::span<const std::string_view> names,
                                                LookupListener& listener) {
    Folder& folder = open(path, {listener});
    if (File* set = names.size() == 1 && has_sets_ ? set_of(join_path(path, names.front())) : nullptr) {
        for (std::string& member : listener.members_of(*set)) {
            if (equal_ignoring_case(name_of(member), names.front())) return std::move(member);
        }
    }
    for (const Folder::Entry& entry : spellings(folder, names.front())) {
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
                           const Search& search, std::vector<std::string>& paths) {
    const std::string_view pattern = patterns.front();
    const bool last = patterns.size() == 1;
    const bool any_depth = pattern == "**";
    if (any_depth && !last) match_below(path, patterns.subspan(1), search, paths);

    Folder& folder = open(path, search);
    for (File* set : folder.declared_sets) {
        if (!last || !search.with_outputs || !may_overlap(pattern, name_of(set->path))) continue;
        for (std::string& member : search.listener.members_of(*set)) {
            if (matches_name(pattern, name_of(member))) paths.push_back(std::move(member));
        }
    }
    const bool by_index = search.with_outputs && !has_wildcard(pattern);
    const std::vector<Folder::Entry> named =
        by_index ? spellings(folder, pattern) : std::vector<Folder::Entry>{};
    for (const Folder::Entry& entry : by_index ? named : folder.entries) {
        const bool is_file = entry.kind == FileKind::file;
        if (is_file ? !last : last && !any_depth) continue;
        if (!is_file && entry.name.starts_with('.') && !pattern.starts_with('.')) continue;
        if (!matches_name(pattern, entry.name)) continue;
        std::string inner = join_path(path, entry.name);
        if (is_file) {
            if (is_visible(inner, search.with_outputs ? &search.listener : nullptr))
                paths.push_back(std::move(inner));
        } else if (!any_depth) {
            match_below(inner, patterns.subspan(1), search, paths);
        } else if (entry.kind != FileKind::linked_folder) {  // Links may form a loop.
            match_below(inner, patterns, search, paths);
        }
    }
}

std::vector<std::string> FileTree::match(const std::string& pattern, const Search& search) {
    // Outside the root, the folders before the first wildcard are taken as they are spelled.
    const std::string_view fixed = std::string_view(pattern).substr(0, pattern.find_first_of("*?"));
    const std::string start(leaves_root(pattern) ? folder_of(fixed) : "");
    const std::vector<std::string_view> patterns = split(std::string_view(pattern).substr(start.size()), "/");
    std::vector<std::string> paths;
    if (!patterns.empty()) match_below(start, patterns, search, paths);
    std::sort(paths.begin(), paths.end());
    paths.erase(std::unique(paths.begin(), paths.end()), paths.end());
    return paths;
}

std::vector<std::string> FileTree::match(const std::string& pattern, LookupListener& listener) {
    return match(pattern, Search{listener});
}

std::vector<std::string> FileTree::match_sources(const std::string& pattern, LookupListener&& listener) {
    return match(pattern, Search{listener, false});
}

}  // namespace difbuild
