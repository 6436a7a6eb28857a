// The files and folders of a FileTree, which alone changes them.
#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <vector>

#include "base/data/hash.h"
#include "platform/disk.h"

namespace difbuild {

enum class TargetId : std::uint32_t {};

// A hash of the path, so it is the same in every build. The lowest bit tells a folder from a file.
using NodeId = std::uint64_t;

inline NodeId file_id(std::string_view path) {
    return hash_of(path).low & ~NodeId{1};
}
inline NodeId folder_id(std::string_view path) {
    return hash_of(path).low | 1;
}

// Equal to no file's stamp, so a node that has it is read again by the next build.
inline constexpr Stamp untrusted{.size = -2};

// What files and folders have in common. A node exists for every path that was asked about, even in vain.
struct Node {
    NodeId id = 0;
    std::string path;
    Stamp stamp = untrusted;
    std::mutex mutex;
    std::atomic<bool> examined = false;  // This build has compared it with the disk.
    bool stored = false;                 // The state holds it as it is.

    // Sets a field that the state holds.
    template <class T>
    void update(T& field, T value) {
        if (field != value) stored = false;
        field = std::move(value);
    }
};

struct File : Node {
    Hash first_hash;  // When it was examined. Reading or writing it later may change `hash`, but not this.
    // The targets that declare it as an output. Only a side output can have several.
    std::vector<TargetId> producers;
    Hash hash;                     // Of its content, as last seen.
    Hash written;                  // What difbuild last wrote here; no_file if nothing.
    bool written_as_side = false;  // It was written as a side output, or as a member of a set.
    bool foreign = false;          // When examined, it was there and was not what difbuild had written.
    bool side = false;             // It is an output that a build may or may not give.
    // It is no file, but stands for a set of outputs whose names only the build will tell. Its path has a *
    // in the place where they differ.
    bool is_set = false;
    bool listed = false;     // It is declared, and was also in its folder's listing.
    bool retracted = false;  // This build has removed it.
    // If the user's file here is an input, which no output may replace, this says what it is.
    const char* guarded_as = nullptr;
    std::optional<Bytes> unwritten;  // What a build that writes nothing would have put here.
};

struct Folder : Node {
    struct Entry {
        std::string_view name;
        FileKind kind = FileKind::file;
    };
    Bytes names;                 // As listed on the disk: for each a FileKind, the name and a zero.
    std::vector<Entry> entries;  // Those, and once it is completed, what is declared in it too.
    std::string problem;         // Why it could not be listed, if it could not.
    std::vector<Node*> declared_files;
    std::vector<Node*> declared_folders;
    std::vector<File*> declared_sets;
    bool declared = false;  // An output lies below it, so it counts as there even before it is made.
    bool listed = false;
    std::atomic<bool> completed = false;
    Hash digest;  // Of the entries. While it stays the same, so does the answer to every look-up here.
    std::once_flag indexed;
    // A hash of each entry's name without case, and its place in `entries`; sorted.
    std::vector<std::pair<std::uint64_t, std::uint32_t>> by_folded_name;

    // What `names` holds.
    std::vector<Entry> on_disk() const;
};

}  // namespace difbuild
