// The order in which a rule's stages run on the scopes of one target.
#pragma once

#include <algorithm>
#include <iterator>

#include "base/threads/parallel.h"
#include "engine/running/scope_state.h"

namespace difbuild {

// Calls a function for each stage, on each scope that the stage applies to, and collects what it returns.
//
// A stage for the whole target waits for all that come before it. Between two such stages each source goes
// through its own at its own pace, and the items of a list run side by side. The results are in a fixed order
// all the same.
template <class Run>
class StageOrder {
public:
    using RunStage = std::function<Run(const StageRule&, ScopeState&)>;

    // `checking` includes the stages that only look for problems.
    StageOrder(bool checking, RunStage run_stage) : checking_(checking), run_stage_(std::move(run_stage)) {}

    // If a stage throws, `runs` keeps the results up to the last stage for the whole target.
    void run(const Rule& rule, ScopeState& target, std::vector<Run>& runs) const {
        for (Stages rest = rule.stages; !rest.empty();) {
            const auto end =
                std::ranges::find_if(rest, [](const StageRule& stage) { return stage.each.empty(); });
            const Stages per_source = rest.first(end - rest.begin());
            if (per_source.empty()) {
                run_on(rest.front(), target, runs);
            } else {
                run_each(target.sources, runs,
                         [&](ScopeState& source, auto& own) { run_source(per_source, source, own); });
            }
            rest = rest.subspan(std::max<std::size_t>(per_source.size(), 1));
        }
    }

private:
    using Stages = std::span<const StageRule>;

    void run_source(Stages stages, ScopeState& source, std::vector<Run>& runs) const {
        for (const StageRule& stage : stages) {
            for (const std::string& each : stage.each) {
                if (each == source_part) {
                    run_on(stage, source, runs);
                } else if (const auto list = source.lists.find(each); list != source.lists.end()) {
                    run_each(list->second, runs,
                             [&](ScopeState& item, auto& own) { run_on(stage, item, own); });
                }
            }
        }
    }

    static void run_each(const std::vector<std::unique_ptr<ScopeState>>& scopes, std::vector<Run>& runs,
                         const std::function<void(ScopeState&, std::vector<Run>&)>& work) {
        std::vector<std::vector<Run>> each(scopes.size());
        parallel_for(scopes.size(), 1, [&](std::size_t i) { work(*scopes[i], each[i]); });
        for (std::vector<Run>& some : each) std::ranges::move(some, std::back_inserter(runs));
    }

    void run_on(const StageRule& stage, ScopeState& scope, std::vector<Run>& runs) const {
        if ((checking_ || !stage.check) && meets_condition(stage, scope))
            runs.push_back(run_stage_(stage, scope));
    }

    static bool meets_condition(const StageRule& stage, const ScopeState& scope) {
        if (stage.when.empty()) return true;
        if (const std::optional<bool> set = scope.settings->options.holds(stage.when)) return *set;
        return scope.find_within(stage.when) != nullptr;
    }

    bool checking_;
    RunStage run_stage_;
};

}  // namespace difbuild
