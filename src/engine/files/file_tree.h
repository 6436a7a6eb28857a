// The project's files as one build sees them: the disk, plus every declared output, less what an earlier
// build wrote and nothing declares any more. So a look-up gives the same answer as in a clean checkout.
//
// Each file and folder is examined at most once, on demand. A stamp only ever spares reading it again, and is
// kept only if it was settled before the reading began.
#pragma once

#include <atomic>
#include <mutex>

#include "base/data/table.h"
#include "engine/files/node_table.h"
#include "engine/state/state.h"
#include "platform/system.h"

namespace difbuild {

enum class TargetId : std::uint32_t {};

// The lowest bit tells a folder from a file of the same path.
inline NodeId file_id(std::string_view path) {
    return hash_of(path).low & ~NodeId{1};
}
inline NodeId folder_id(std::string_view path) {
    return hash_of(path).low | 1;
}

// Equal to no file's stamp.
inline constexpr Stamp untrusted{.size = -2};

// What stands for the content where there is none to hash.
inline constexpr Hash no_file{};
inline constexpr Hash not_a_readable_file{1, 0};

Hash hash_on_disk(const std::string& path, const Stamp& stamp);

struct Node {
    NodeId id = 0;
    std::string path;
    Stamp stamp = untrusted;
    std::mutex mutex;
    std::atomic<bool> examined = false;
    bool stored = false;  // The state holds it as it is.

    template <class T>
    void update(T& field, T value) {
        if (field != value) stored = false;
        field = std::move(value);
    }
};

struct File : Node {
    Hash first_hash;  // When it was examined. Reading or writing it later may change `hash`, but not this.
    std::vector<TargetId> producers;  // Several only for a side output.
    Hash hash;
    Hash written;  // What difbuild last wrote here; no_file if nothing.
    bool written_as_side = false;
    bool foreign = false;  // When examined, it was there and was not what difbuild had written.
    bool side = false;
    bool listed = false;
    std::optional<Bytes> unwritten;  // What a build that writes nothing would have put here.
};

struct Folder : Node {
    struct Entry {
        std::string_view name;
        FileKind kind = FileKind::file;
    };
    Bytes names;  // On the disk: for each a FileKind, the name and a zero.
    std::vector<Entry> entries;
    std::vector<Node*> declared_files;
    std::vector<Node*> declared_folders;
    bool declared = false;
    bool listed = false;
    std::atomic<bool> completed = false;
    Hash digest;  // Equal digests give equal answers.
    std::once_flag indexed;
    HashIndex by_folded_name;
};

// Who is looking. It hears of everything that the answer depends on.
class LookupListener {
public:
    virtual ~LookupListener() = default;
    virtual void consulted(Folder& folder) = 0;
    virtual bool sees_output(File& file) = 0;
};

// Thread-safe once sealed.
class FileTree {
public:
    explicit FileTree(State& state);

    // Before sealing: the files on the disk that match, less those that difbuild wrote.
    std::vector<std::string> match_sources(const std::string& pattern);
    File& declare(const std::string& path, TargetId producer, bool side);
    void seal();

    File& file(std::string_view path);
    File* known_file(NodeId id) { return files_.find(id); }
    Folder* known_folder(NodeId id) { return folders_.find(id); }

    // As FileView's. Wildcards do not enter folders whose names start with a dot.
    std::optional<std::string> find(const std::string& folder, std::string_view name,
                                    LookupListener& listener);
    std::vector<std::string> match(const std::string& pattern, LookupListener& listener);

    Hash hash(File& file);
    // Takes no lock, which matters for a texture that thousands of targets share.
    Hash first_hash(File& file) { return file.examined ? file.first_hash : hash(file); }
    Hash digest(Folder& folder) { return complete(folder).digest; }
    // Reads it afresh, and returns the hash of exactly these bytes. Throws Error.
    Hash read(File& file, Bytes& bytes);
    // Whether it is still what difbuild wrote.
    bool is_ours(File& file);
    // Returns false if the file already has these bytes. Throws Error.
    bool write(File& file, const Hash& hash, const std::function<ByteView()>& bytes);
    void pretend_to_write(File& file, const Hash& hash, ByteView bytes);
    // Removes it if it is ours, and no longer counts it as written. Returns whether it removed a file.
    bool retract(File& file);

    // Every file that difbuild wrote, in no order.
    std::vector<File*> written_files();
    std::vector<File*> examined_files();
    std::vector<Folder*> examined_folders();
    // With `prune`, forgets what this build did not examine.
    void save(bool prune);

private:
    Folder& folder(std::string_view path);

    // In tree_search.cpp, with `find` and `match`.
    Folder& list(Folder& folder);
    Folder& complete(Folder& folder);
    Folder& open(std::string_view path, LookupListener* listener);
    bool is_visible(const std::string& path, LookupListener* listener);
    std::optional<std::string> find_below(const std::string& path, std::span<const std::string_view> names,
                                          LookupListener& listener);
    std::vector<std::string> match(const std::string& pattern, LookupListener* listener);
    void match_below(const std::string& path, std::span<const std::string_view> patterns,
                     LookupListener* listener, std::vector<std::string>& paths);

    State& state_;
    NodeTable<File> files_;
    NodeTable<Folder> folders_;
};

}  // namespace difbuild
