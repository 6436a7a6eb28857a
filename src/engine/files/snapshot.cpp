#include "engine/files/snapshot.h"

#include "base/text/paths.h"

namespace difbuild {

Snapshot::Snapshot(FileTree& tree) {
    const std::vector<Folder*> folders = tree.examined_folders();
    for (const Folder* folder : folders) {
        for (Node* output : folder->declared_files) tree.hash(static_cast<File&>(*output));
        folders_[folder->path] = {folder->stamp, {}, folder->declared};
        watched_.insert(folder->path);
    }
    for (const File* file : tree.examined_files()) {
        const bool is_output = !file->producers.empty() || file->written != no_file;
        // If an input changed during the build, some targets may rest on its earlier content.
        const bool stood_still = is_output || file->hash == file->first_hash;
        files_[file->path] =
            stood_still ? Seen{file->stamp, file->hash, is_output} : Seen{untrusted, file->first_hash};
        watched_.emplace(folder_of(file->path));
    }
    for (const Folder* folder : folders) {
        Hash& digest = folders_[folder->path].hash;
        for (const Folder::Entry& entry : folder->entries)
            count_name(digest, folder->path, entry.name, entry.kind);
        if (!folder->problem.empty()) digest = not_a_readable_file;
    }
}

// A path that is followed by itself is left out, since it may be ours to create.
void Snapshot::count_name(Hash& digest, const std::string& folder, std::string_view name,
                          FileKind kind) const {
    const std::string path = join_path(folder, name);
    if (is_temporary_name(name) || path == state_folder || path == replaced_folder || files_.contains(path))
        return;
    if (const auto inner = folders_.find(path); inner != folders_.end() && inner->second.is_output) return;
    digest.low += mix(hash_of(name).low, static_cast<int>(kind));
}

std::vector<std::string> Snapshot::changes(const Disk& disk, const Clock& clock) {
    std::vector<std::string> changed;
    const auto compare = [&](const std::string& path, Seen& seen, const auto& content) {
        const Stamp stamp = disk.stamp(path);
        if (stamp == seen.stamp) return;
        const bool settled = stamp.is_settled(clock);
        if (content(stamp) != seen.hash) {
            changed.push_back(path);
        } else if (settled) {
            seen.stamp = stamp;
        }
    };
    for (auto& file : files_) {
        compare(file.first, file.second,
                [&](const Stamp& stamp) { return hash_on_disk(disk, file.first, stamp); });
    }
    for (auto& folder : folders_) {
        compare(folder.first, folder.second, [&](const Stamp& stamp) {
            Hash digest;
            try {
                if (stamp.is_folder)
                    disk.list(folder.first, [&](std::string_view name, FileKind kind) {
                        count_name(digest, folder.first, name, kind);
                    });
            } catch (const Error&) {
                return not_a_readable_file;
            }
            return digest;
        });
    }
    return changed;
}

std::unordered_map<std::string, bool> Snapshot::files() const {
    std::unordered_map<std::string, bool> paths;
    for (const auto& [path, seen] : files_) paths.emplace(path, seen.is_output);
    return paths;
}

}  // namespace difbuild
