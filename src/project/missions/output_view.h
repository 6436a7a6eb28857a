#pragma once

#include <set>

#include "base/file_view.h"
#include "engine/build.h"

namespace difbuild {

// The project's files after a build that wrote nothing. Each declared output is there, and reads as that
// build made it, or else as it is on the disk. Not thread-safe.
class OutputView : public FileView, private LookupListener {
public:
    OutputView(const Graph& graph, const Table<TargetId, Outcome>& outcomes)
        : tree_(graph.tree), outcomes_(outcomes) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name) override;
    std::vector<std::string> match(const std::string& pattern) override;
    ByteView read(const std::string& path) override;

    // The target that makes this file, if one does.
    std::optional<TargetId> maker_of(const std::string& path);
    // The targets that the build skipped, and whose outputs have been asked about since.
    const std::set<TargetId>& missed() const { return missed_; }

private:
    bool sees_output(File& file) override;
    std::vector<std::string> members_of(File& set) override;
    void cannot_list(const Folder&) override {}

    FileTree& tree_;
    const Table<TargetId, Outcome>& outcomes_;
    std::map<std::string, Bytes> contents_;
    std::set<TargetId> missed_;
};

}  // namespace difbuild
