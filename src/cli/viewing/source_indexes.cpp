#include "cli/viewing/source_indexes.h"

#include <algorithm>

#include "engine/direct_run.h"
#include "stages/interior/prefab_files.h"
#include "stages/interior/sources.h"

namespace difbuild {
namespace {

using viewer::SourceIndex;

constexpr const char* indexes_part = "indexes";

// The build has reported the source's problems already.
void index_stage(Stage& stage) {
    const std::string& path = stage.source_path();
    Diagnostics unheard;
    std::vector<SourceIndex> indexes;
    for (map::Map& map : stages::read_source(stage, path, stage.part(source_part), unheard)) {
        const Places prefabs = compile::has_prefabs(map)
                                   ? compile::place_prefabs(map, path, stages::prefab_files(stage), unheard)
                                   : Places{};
        indexes.push_back(viewer::index_source(map, path, prefabs));
    }
    stage.give_value(indexes_part, indexes);
}

// The readers of sources work through a Stage, so this is a rule with one, which has the options of `parse`.
Rule indexing_rule() {
    StageRule stage = built_in_rule(interior_rule)->rule.stages.front();
    stage.gives = {indexes_part};
    stage.function = index_stage;
    return {.name = "index", .outputs = {{indexes_part}}, .stages = {stage}};
}

// One for each level that the source holds.
std::vector<SourceIndex> indexes_of(const Source& source, FileView& files) {
    if (source.settings->options.has("generate")) return {SourceIndex{}};
    const Rule rule = indexing_rule();
    const DirectRun run = run_directly({&rule, {indexes_part}, {source}, source.settings}, files);
    return run.outputs.empty() ? std::vector{SourceIndex{}}
                               : decode<std::vector<SourceIndex>>(run.outputs[0].bytes);
}

}  // namespace

SourceIndexes index_sources(const BuildReport::Entry& interior, FileView& files) {
    SourceIndexes all;
    for (const Source& source : interior.sources) {
        const Options& options = source.settings->options;
        for (SourceIndex& index : indexes_of(source, files)) {
            if (options.has("level")) index.detail_number = options.integer("level");
            all.push_back(std::make_shared<const SourceIndex>(std::move(index)));
        }
    }
    // As `link` orders them.
    std::stable_sort(all.begin(), all.end(),
                     [](const auto& a, const auto& b) { return a->detail_number < b->detail_number; });
    return all;
}

}  // namespace difbuild
