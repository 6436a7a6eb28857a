#pragma once

#include "engine/keys/input_tracker.h"

namespace difbuild {

// Puts a target's outputs in place: on the disk in a build, and otherwise in memory.
class OutputWriter {
public:
    OutputWriter(Builder& builder, InputTracker& inputs)
        : builder_(builder), tree_(builder.graph.tree), inputs_(inputs) {}

    // These return whether it differs from what was there. They throw Error and Cancelled.
    bool put(File& file, const Hash& hash, const std::function<ByteView()>& bytes);
    bool put(const std::string& path, ByteView bytes);
    bool put_folder(File& folder, const std::vector<NamedFile>& members);

    // The path of each member of a set of outputs. Throws Error for one that is not the set's to write.
    std::vector<std::string> paths_in_set(const File& set, const std::vector<NamedFile>& members) const;
    // In a plan, why the last output differs, supposing that no input has changed.
    const std::string& cause() const { return cause_; }

private:
    Builder& builder_;
    FileTree& tree_;
    InputTracker& inputs_;
    std::string cause_;
};

}  // namespace difbuild
