#pragma once

#include "engine/keys/input_tracker.h"

namespace difbuild {

// Puts one output in place: on the disk in a build, and otherwise in memory.
class OutputWriter {
public:
    OutputWriter(Builder& builder, InputTracker& inputs)
        : settings_(builder.settings), tree_(builder.graph.tree), inputs_(inputs) {}

    // These return whether it differs from what was there. They throw Error and Cancelled.
    bool put(File& file, const Hash& hash, const std::function<ByteView()>& bytes);
    bool put_folder(File& folder, ByteView encoded);
    // In a plan, why it differs, supposing that no input has changed.
    const std::string& cause() const { return cause_; }

private:
    const BuildSettings& settings_;
    FileTree& tree_;
    InputTracker& inputs_;
    std::string cause_;
};

}  // namespace difbuild
