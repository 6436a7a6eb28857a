#include "project/missions/output_view.h"

#include "base/text/paths.h"

namespace difbuild {

std::optional<std::string> OutputView::find(const std::string& folder, std::string_view name) {
    // Only its target can tell whether a set has this member.
    if (const std::string path = join_path(folder, name); tree_.set_of(path) != nullptr) maker_of(path);
    return tree_.find(folder, name, *this);
}

std::vector<std::string> OutputView::match(const std::string& pattern) {
    return tree_.match(pattern, *this);
}

ByteView OutputView::read(const std::string& path) {
    if (const auto known = contents_.find(path); known != contents_.end()) return known->second;
    maker_of(path);
    Bytes bytes;
    tree_.read(tree_.file(path), bytes);
    return contents_.emplace(path, std::move(bytes)).first->second;
}

std::optional<TargetId> OutputView::maker_of(const std::string& path) {
    const File& file = tree_.file(path);
    const File* output = file.producers.empty() ? tree_.set_of(path) : &file;
    if (output == nullptr || output->side) return std::nullopt;
    const TargetId maker = output->producers.front();
    const Outcome& outcome = outcomes_[maker];
    if (outcome.status == Outcome::Status::skipped) missed_.insert(maker);
    if (output->is_set && !contains(outcome.members, path)) return std::nullopt;
    return maker;
}

bool OutputView::sees_output(File& file) {
    return !file.side || tree_.hash(file) != no_file;
}

std::vector<std::string> OutputView::members_of(File& set) {
    return outcomes_[set.producers.front()].members;
}

}  // namespace difbuild
