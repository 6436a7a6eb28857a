// A target's access to files, and the record of what it has relied on.
#pragma once

#include "engine/running/builder.h"

namespace difbuild {

bool is_producer(const File& file, TargetId target);
// Whether the file is another target's output, or would be a member of another target's set.
bool is_made_by_another(const FileTree& tree, const File& file, TargetId target);
// The hash of another target's output, once that is made. Throws Blocked, Cancelled, or Error for a cycle.
Hash content_of(Builder& builder, File& output, TargetId asker);

// The only way from one target to the files. It waits for outputs, notes all that the answers rest on, and
// throws Outdated if a file turns out to differ from what the target was told before. Thread-safe.
class InputTracker : private LookupListener {
public:
    InputTracker(Builder& builder, TargetId target)
        : builder_(builder), tree_(builder.graph.tree), target_(target) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name);
    std::vector<std::string> match(const std::string& pattern);
    Hash hash(const std::string& path);
    // Valid as long as this object. Throws Error.
    ByteView read(const std::string& path);
    std::vector<Dependency> dependencies_of(const std::string& output);
    // The answer that the query has now.
    std::string ask(const Query& query);

    // For a file that a command has read by itself: throws Outdated unless it still has this stamp and hash.
    void confirm(const std::string& path, const Stamp& before);
    // Whether a command would see it: in a check, outputs stay in memory.
    bool is_on_disk(const std::string& path);

    // The path under which this output, which has this content, was read as an input, if it was.
    std::optional<std::string> other_name_of(const File& output, const Hash& content);
    // Adds one of the target's own outputs, so that a change to it makes the target out of date too.
    void note_output(File& file, const Hash& hash);
    Summary summarise() const;

private:
    void consulted(Folder& folder) override;
    bool sees_output(File& file) override;
    std::vector<std::string> members_of(File& set) override;
    Hash hash(File& file);
    void note(File& file, const Hash& hash);

    Builder& builder_;
    FileTree& tree_;
    TargetId target_;
    std::mutex mutex_;
    std::unordered_map<File*, Hash> files_;
    std::unordered_map<NodeId, Hash> folders_;
    std::unordered_map<File*, Bytes> contents_;
};

}  // namespace difbuild
