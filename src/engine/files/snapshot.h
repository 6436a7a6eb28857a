#pragma once

#include <set>
#include <unordered_map>

#include "engine/files/file_tree.h"

namespace difbuild {

// All that one build looked at, kept to tell later whether another could come out differently. Our own
// writes, and files that were only touched, do not count as changes.
class Snapshot {
public:
    Snapshot() = default;
    explicit Snapshot(FileTree& tree);

    // The files whose content, and the folders whose names, are no longer the same.
    std::vector<std::string> changes(const Disk& disk, const Clock& clock);
    // Those in which such a change would happen.
    const std::set<std::string>& folders() const { return watched_; }
    // Each file's path, and whether it is an output.
    std::unordered_map<std::string, bool> files() const;

private:
    struct Seen {
        Stamp stamp;
        Hash hash;
        bool is_output = false;
    };
    void count_name(Hash& digest, const std::string& folder, std::string_view name, FileKind kind) const;

    std::unordered_map<std::string, Seen> files_;
    std::unordered_map<std::string, Seen> folders_;
    std::set<std::string> watched_;
};

}  // namespace difbuild
