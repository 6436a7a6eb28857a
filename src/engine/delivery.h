#pragma once

#include "engine/inquiry.h"

namespace difbuild {

// Puts one output in place: on the disk in a build, and otherwise in memory.
class Delivery {
public:
    Delivery(Session& session, Inquiry& inquiry)
        : settings_(session.settings), tree_(session.graph.tree), inquiry_(inquiry) {}

    // These return whether it differs from what was there. They throw Error and Cancelled.
    bool put(File& file, const Hash& hash, const std::function<ByteView()>& bytes);
    bool put_folder(File& folder, ByteView encoded);
    // In a plan, why it differs, supposing that no input has changed.
    const std::string& cause() const { return cause_; }

private:
    const BuildSettings& settings_;
    Tree& tree_;
    Inquiry& inquiry_;
    std::string cause_;
};

}  // namespace difbuild
