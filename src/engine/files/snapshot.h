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
    // From `encoded`. Throws Error.
    explicit Snapshot(ByteView bytes);
    Bytes encoded() const;

    // The files whose content, and the folders whose names, are no longer the same.
    std::vector<std::string> changes(const Disk& disk, const Clock& clock) {
        return look(disk, clock, false);
    }
    // The same question, which ends at the first change.
    bool still_holds(const Disk& disk, const Clock& clock) { return look(disk, clock, true).empty(); }
    // Whether the last of those found a new stamp on something that is unchanged, and noted it.
    bool has_new_stamps() const { return has_new_stamps_; }

    // Those in which a change would happen.
    std::set<std::string> folders() const;
    // Each file's path, and whether it is an output.
    std::unordered_map<std::string, bool> files() const;

private:
    // An `output_folder` has a declared output below it, so a build may create it.
    enum class Kind : std::uint64_t { input, output, folder, output_folder };
    struct Seen {
        Slice path;  // Of `paths_`.
        Kind kind = Kind::input;
        Stamp stamp;
        Hash hash;
    };
    class Listings;

    std::string_view path_of(const Seen& seen) const {
        return {paths_.data() + seen.path.start, seen.path.count};
    }
    void add(const Node& node, Kind kind, const Stamp& stamp, const Hash& hash);
    std::vector<std::string> look(const Disk& disk, const Clock& clock, bool one_will_do);

    // Flat, since a build with nothing to do is little more than reading these two.
    std::string paths_;
    std::vector<Seen> seen_;
    bool has_new_stamps_ = false;
};

}  // namespace difbuild
