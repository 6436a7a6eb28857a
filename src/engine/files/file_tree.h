// The project's files as one build sees them: the disk, plus every declared output, less what an earlier
// build wrote and nothing declares any more. So a look-up gives the same answer as in a clean checkout.
//
// A tree is used in two phases. First the project finds its sources and declares every output. Then it seals
// the tree, and the stages make their look-ups, from any thread.
//
// Each file and folder is examined at most once, on demand. Its stamp (size, times and inode) serves only to
// avoid reading it again. A stamp that is so recent that another save might not alter it is not kept.
#pragma once

#include <unordered_map>

#include "base/data/table.h"
#include "engine/files/node_table.h"
#include "engine/files/safe_writer.h"
#include "engine/state/state.h"

namespace difbuild {

// Passed to a look-up by its caller. It is told of each folder that the answer depends on, and decides which
// declared outputs the look-up may find. This base class records nothing and finds no output.
class LookupListener {
public:
    virtual ~LookupListener() = default;
    virtual void consulted(Folder& /*folder*/) {}
    virtual bool sees_output(File& /*file*/) { return false; }
    // The paths in a set of outputs.
    virtual std::vector<std::string> members_of(File& /*set*/) { return {}; }
    // Called for a folder that cannot be listed. If this returns, the folder counts as empty.
    virtual void cannot_list(const Folder& folder);
};

// Thread-safe once sealed.
class FileTree {
public:
    explicit FileTree(State& state);

    // Before sealing: the files on the disk that match, less those that difbuild wrote. Of the listener, only
    // `cannot_list` is called.
    std::vector<std::string> match_sources(const std::string& pattern, LookupListener&& listener = {});
    // The path under which an output is to be declared. On Windows, that is in the case that the disk or an
    // earlier output has for it; but a file that difbuild wrote, other than a side output, is renamed
    // instead.
    std::string spell_output(const std::string& path, bool side);
    File& declare(const std::string& path, TargetId producer, bool side);
    // The last name in the pattern has a * where the members of the set differ.
    File& declare_set(const std::string& pattern, TargetId producer);
    void seal();

    Disk& disk() const { return host_.disk; }
    File& file(std::string_view path);
    File* known_file(NodeId id) { return files_.find(id); }
    Folder* known_folder(NodeId id) { return folders_.find(id); }
    // The set that a file of this path would belong to; of several, the one with the longest pattern. Null
    // for a path that is an output in its own right.
    File* set_of(std::string_view path) const { return has_sets_ ? find_set(path) : nullptr; }

    // As FileView's. Wildcards do not enter folders whose names start with a dot.
    std::optional<std::string> find(const std::string& folder, std::string_view name,
                                    LookupListener& listener);
    std::vector<std::string> match(const std::string& pattern, LookupListener& listener);

    // Of the content; no_file or not_a_readable_file if there is none.
    Hash hash(File& file);
    // The hash when this build first examined it. This takes no lock, which matters for a texture that
    // thousands of targets share.
    Hash first_hash(File& file) { return file.examined ? file.first_hash : hash(file); }
    // Of the names in the folder, with the declared outputs.
    Hash digest(Folder& folder) { return complete(folder).digest; }
    // Reads it afresh, and returns the hash of exactly these bytes. Throws Error.
    Hash read(File& file, Bytes& bytes);
    // Whether it is still what difbuild wrote.
    bool is_ours(File& file);

    struct Written {
        bool changed = false;  // False if the file already had these bytes.
        SafeWriter::Kept kept;
    };
    // Throws Error.
    Written write(File& file, const Hash& hash, const std::function<ByteView()>& bytes, SafeWriter writer);
    // For a build that writes nothing: later reads of the file get these bytes.
    void pretend_to_write(File& file, const Hash& hash, ByteView bytes);

    struct Retracted {
        bool removed = false;
        bool restored = false;  // The user's file, which it had replaced, is back.
    };
    // Removes it if it is ours, and no longer counts it as written. Throws Error.
    Retracted retract(File& file);

    // Every file that difbuild wrote, in no order.
    std::vector<File*> written_files();
    std::vector<File*> examined_files();
    std::vector<Folder*> examined_folders();
    // Stores what was learnt, and commits the state. With `prune`, forgets what this build did not examine.
    void save(bool prune, std::uint64_t size_limit);

private:
    Folder& folder(std::string_view path);
    Folder& declare_folder(std::string_view path);
    File* find_set(std::string_view path) const;
    void recover_writes();
    // The caller holds the file's lock.
    void refresh(File& file);

    // In file_tree_spelling.cpp, with `spell_output`.
    void follow_respelled_outputs();
    File* output_spelled_like(std::string_view path) const;

    // In file_tree_search.cpp, with `find` and `match`.
    struct Search {
        LookupListener& listener;
        bool with_outputs = true;
    };
    Folder& list(Folder& folder);
    Folder& complete(Folder& folder);
    Folder& open(std::string_view path, const Search& search);
    bool is_visible(const std::string& path, LookupListener* listener);
    std::optional<std::string> find_below(const std::string& path, std::span<const std::string_view> names,
                                          LookupListener& listener);
    std::vector<std::string> match(const std::string& pattern, const Search& search);
    void match_below(const std::string& path, std::span<const std::string_view> patterns,
                     const Search& search, std::vector<std::string>& paths);

    State& state_;
    Host host_;
    NodeTable<File> files_;
    NodeTable<Folder> folders_;
    // Only on Windows: each output and its folders by folded path, and their folders' entries by folded name.
    std::unordered_map<std::string, std::string> spellings_;
    std::unordered_map<const Folder*, std::unordered_map<std::string, std::size_t>> folded_names_;
    bool has_sets_ = false;
    std::atomic<bool> has_journal_ = false;
};

}  // namespace difbuild
