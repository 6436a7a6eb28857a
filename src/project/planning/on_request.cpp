#include "project/planning/on_request.h"

#include <algorithm>

#include "base/text/paths.h"
#include "engine/state/record.h"
#include "project/planning/expansion.h"

namespace difbuild {
namespace {

bool takes(const Expansion& expansion, const std::string& path) {
    return expansion.patterns.matching(path) != nullptr && expansion.exclusions.matching(path) == nullptr;
}

}  // namespace

std::optional<Entry> entry_on_request(const std::string& path, const Entry& usual,
                                      const std::vector<Entry>& entries) {
    const std::string ending(usual.patterns.empty() ? "" : extension_of(usual.patterns.front()));
    const std::string twin = path.substr(0, path.size() - extension_of(path).size()) + ending;
    Entry result = usual;
    bool has_model = false;
    for (const Entry& entry : entries) {
        if (entry.rule != usual.rule) continue;
        const Expansion expansion(entry);
        if (takes(expansion, path) || std::ranges::count(entry.listed, path, &Source::path) > 0)
            return std::nullopt;
        if (has_model || !takes(expansion, twin)) continue;
        has_model = true;
        result = entry;
        if (entry.output_folder) result.output_folder = expansion.folder_for(twin);
    }
    result.patterns = {path};
    result.exclude.clear();
    result.implied = false;
    result.requested = true;
    return result;
}

std::set<std::string> outputs_made_on_request(const Graph& graph, const RuleBook& rules) {
    const auto is_such_a_source = [&](const StageRecord& stage) {
        return std::ranges::any_of(
                   rules.matching(),
                   [&](const RuleFile* rule) { return rule->builds_on_request(stage.scope); }) &&
               graph.tree.disk().stamp(stage.scope).exists();
    };
    std::set<std::string> paths;
    for (const std::string& path : orphans(graph)) {
        const Target target{.outputs = {path}};
        if (std::ranges::none_of(load_record(graph.state, target), is_such_a_source)) continue;
        const std::optional<Bytes> stored = graph.state.get(State::Section::summaries, record_id(target));
        const Summary summary = stored ? decode<Summary>(*stored) : Summary{};
        paths.insert(path);
        paths.insert(summary.members.begin(), summary.members.end());
        for (const File* file : graph.tree.written_files()) {
            if (std::ranges::count(summary.files, file->id) +
                    std::ranges::count(summary.side_outputs, file->id) >
                0)
                paths.insert(file->path);
        }
    }
    return paths;
}

}  // namespace difbuild
