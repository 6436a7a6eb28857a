#include "engine/direct_run.h"

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/running/stage_order.h"
#include "engine/running/stage_scope.h"

namespace difbuild {
namespace {

class PlainHost : public StageHost {
public:
    explicit PlainHost(FileView& files) : files_(files) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        return files_.find(folder, name);
    }
    std::vector<std::string> match(const std::string& pattern) override { return files_.match(pattern); }
    ByteView read(const std::string& path) override { return files_.read(path); }
    ByteView read_source(const std::string& path) override { return files_.read(path); }
    Body& body_of(const Part& part) override { return *part.result->bodies[part.index]; }
    // There are no other targets.
    std::vector<Dependency> dependencies_of(const std::string& /*output*/) override { return {}; }

private:
    FileView& files_;
};

struct Run {
    std::optional<DirectRun::Step> step;  // None if an earlier failure left the stage without its inputs.
    std::vector<std::pair<const Source*, Diagnostic>> diagnostics;
};

bool has_inputs(const StageRule& stage, const ScopeState& scope) {
    bool complete = true;
    scope.visit(stage.needs, [&](const ScopeState& inner) {
        for (const std::string& name : stage.needs) {
            const Part* part = inner.find(name);
            complete = complete && (part == nullptr || part->result);
        }
    });
    return complete;
}

// Frees the scope's parts that this stage was the last to need, so that later stages can use their memory.
void release_inputs(const Rule& rule, const StageRule& stage, ScopeState& scope) {
    // The scope's sources and items may yet inherit them.
    const auto has_items = [](const auto& list) { return !list.second.empty(); };
    if (!scope.sources.empty() || std::ranges::any_of(scope.lists, has_items)) return;
    for (const std::string& name : stage.needs) {
        const auto own = scope.parts.find(name);
        const auto needs_it = [&](const StageRule& later) { return contains(later.needs, name); };
        if (own == scope.parts.end() || !own->second.result || contains(stage.gives, name) ||
            std::any_of(&stage + 1, rule.stages.data() + rule.stages.size(), needs_it) ||
            std::ranges::count(rule.outputs, name, &OutputRule::part) > 0)
            continue;
        own->second.result->bodies[own->second.index].reset();
    }
}

Run run_stage(const Target& target, const StageRule& stage, ScopeState& scope, PlainHost& host) {
    if (!has_inputs(stage, scope)) {
        for (const std::string& name : stage.gives) scope.make_unknown(name, {});
        return {};
    }
    const auto start = std::chrono::steady_clock::now();
    Memo memo;
    const StageOutput output = call_with_scope(target, stage, scope, host, memo, stage.function);
    take_output(stage, output, scope, {});
    Run run{DirectRun::Step{&stage, std::chrono::steady_clock::now() - start, output.failed}};
    for (const ResultHeader::Report& report : output.result->head.reports) {
        run.diagnostics.emplace_back(scope.at(report.at).source,
                                     place_report(target, report, scope, [&](const Part& part) -> Body& {
                                         return host.body_of(part);
                                     }));
    }
    release_inputs(*target.rule, stage, scope);
    return run;
}

}  // namespace

DirectRun run_directly(const Target& target, FileView& files) {
    PlainHost host(files);
    const std::unique_ptr<ScopeState> root = make_scopes(target);
    std::vector<Run> runs;
    StageOrder<Run>(false, [&](const StageRule& stage, ScopeState& scope) {
        return run_stage(target, stage, scope, host);
    }).run(*target.rule, *root, runs);

    DirectRun result;
    std::multimap<const Source*, Diagnostic> by_source;
    for (Run& run : runs) {
        if (!run.step) continue;
        result.steps.push_back(*run.step);
        result.failed = result.failed || run.step->failed;
        by_source.insert(run.diagnostics.begin(), run.diagnostics.end());
    }
    for (auto& [source, diagnostic] : by_source) result.diagnostics.push_back(std::move(diagnostic));

    for (std::size_t i = 0; i < target.outputs.size(); ++i) {
        const OutputRule& output = target.rule->outputs[i];
        const Part* part = root->find_within(output.part);
        if (target.outputs[i].empty() || part == nullptr || !part->result || (result.failed && !output.side))
            continue;
        Bytes bytes = part->result->bodies[part->index]->take_bytes();
        if (!part->about().is_folder) {
            result.outputs.push_back({&output, target.outputs[i], std::move(bytes)});
            continue;
        }
        const std::string_view folder = output.many ? folder_of(target.outputs[i]) : target.outputs[i];
        for (NamedFile& file : decode<std::vector<NamedFile>>(bytes))
            result.outputs.push_back({&output, join_path(folder, file.name), std::move(file.bytes)});
    }
    return result;
}

}  // namespace difbuild
