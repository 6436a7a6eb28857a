#include "engine/running/target_run.h"

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "engine/running/output_writer.h"
#include "engine/running/stage_run.h"

namespace difbuild {
namespace {

// Each new start takes a save that lands within the target's build.
constexpr int most_starts = 20;

class TargetRun {
public:
    TargetRun(Builder& builder, TargetId id, const Record& before, bool reuse)
        : builder_(builder),
          tree_(builder.graph.tree),
          mode_(builder.settings.mode),
          id_(id),
          target_(builder.graph.targets[id]),
          before_(before),
          reuse_(reuse),
          inputs_(builder, id),
          root_(make_scopes(target_)) {
        for (const StageRecord& stage : before) by_place_[{stage.stage, stage.scope}] = &stage;
    }

    Outcome run() {
        try {
            if (!target_.problem.empty()) throw Error(target_.problem, target_.sources.front().path);
            run_stages();
            if (failed()) refuse_output_as_input();
            for (std::size_t i = 0; i < target_.outputs.size(); ++i) {
                if (!target_.outputs[i].empty())
                    write_output(target_.rule->outputs[i], tree_.file(target_.outputs[i]));
            }
        } catch (const Blocked& blocked) {
            fail({Severity::error, "not built, because " + blocked.path + " failed", target_.name()});
        } catch (const Error& error) {
            fail(error.diagnostic());
        }
        return conclude();
    }

private:
    using Stages = std::span<const StageRule>;

    // Between the stages for the whole target, each source goes through its own at its own pace.
    void run_stages() {
        for (Stages rest = target_.rule->stages; !rest.empty();) {
            const auto end =
                std::ranges::find_if(rest, [](const StageRule& stage) { return stage.each.empty(); });
            const Stages per_source = rest.first(end - rest.begin());
            if (per_source.empty()) {
                run_on(rest.front(), *root_, runs_);
            } else {
                run_each(root_->sources, runs_,
                         [&](ScopeState& source, auto& runs) { run_source(per_source, source, runs); });
            }
            rest = rest.subspan(std::max<std::size_t>(per_source.size(), 1));
        }
    }

    void run_source(Stages stages, ScopeState& source, std::vector<StageRun>& runs) {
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

    // In parallel, but with the runs in a fixed order.
    static void run_each(const std::vector<std::unique_ptr<ScopeState>>& scopes, std::vector<StageRun>& runs,
                         const std::function<void(ScopeState&, std::vector<StageRun>&)>& work) {
        std::vector<std::vector<StageRun>> each(scopes.size());
        parallel_for(scopes.size(), 1, [&](std::size_t i) { work(*scopes[i], each[i]); });
        for (std::vector<StageRun>& some : each) std::ranges::move(some, std::back_inserter(runs));
    }

    bool applies(const StageRule& stage, const ScopeState& scope) const {
        if (stage.check && mode_ != Mode::check) return false;
        if (stage.when.empty()) return true;
        const Options::Value* option = scope.settings->options.find(stage.when);
        if (option != nullptr) return !option->items.empty() && option->items.front() != "false";
        bool given = false;
        scope.visit({}, [&](const ScopeState& inner) { given = given || inner.find(stage.when) != nullptr; });
        return given;
    }

    void run_on(const StageRule& stage, ScopeState& scope, std::vector<StageRun>& runs) {
        if (!applies(stage, scope)) return;
        const auto found = by_place_.find({stage.name, scope.label});
        const bool known_scope = scope.parent == nullptr || scope.is_item() ||
                                 std::ranges::count(before_, scope.label, &StageRecord::scope) > 0;
        const std::string novelty = before_.empty() ? never_built
                                    : known_scope   ? ""
                                                    : scope.source->path + " is new";
        runs.push_back(run_stage({builder_, inputs_, target_, stage, scope, reuse_}, id_,
                                 found == by_place_.end() ? nullptr : found->second, novelty));
    }

    bool any_stage(StageRun::Status status) const {
        return std::ranges::count(runs_, status, &StageRun::status) > 0;
    }
    bool failed() const { return !errors_.empty() || any_stage(StageRun::Status::failed); }
    void fail(Diagnostic diagnostic) { errors_.push_back(std::move(diagnostic)); }

    // Look-ups never land on the target's own outputs, so the stage has only said that the file is missing.
    void refuse_output_as_input() const {
        for (const Dependency& input : dependencies()) {
            for (const std::string& path : input.tried) {
                if (!input.path && contains(target_.outputs, path))
                    throw Error("the output would replace this input; give it another name", path);
            }
        }
    }

    // The target's own, or else that of the first source that has one.
    const Part* output_part(const std::string& name) const {
        const Part* part = nullptr;
        root_->visit({}, [&](const ScopeState& scope) { part = part != nullptr ? part : scope.find(name); });
        return part;
    }

    void write_output(const OutputRule& output, File& file) {
        const Part* part = output_part(output.part);
        if (part != nullptr && !part->result) {
            if (mode_ == Mode::plan && !failed() && !output.side)
                tell(file, OutputEvent::Status::would_write);
            return;
        }
        if (failed() && (!output.side || part == nullptr)) return;
        if (part == nullptr) {
            if (output.side) return;
            if (mode_ == Mode::build && tree_.retract(file)) tell(file, OutputEvent::Status::removed);
            return inputs_.note_output(file, tree_.hash(file));
        }
        if (output.side) side_outputs_.push_back(file.id);
        const auto bytes = [&] { return builder_.store.body(*part->result, part->index); };
        OutputWriter writer(builder_, inputs_);
        const bool written = part->about().is_folder ? writer.put_folder(file, bytes())
                                                     : writer.put(file, part->about().hash, bytes);
        if (written) credit_cache(*part);
        if (mode_ == Mode::build) {
            tell(file, written ? OutputEvent::Status::written : OutputEvent::Status::unchanged);
        } else if (written && mode_ == Mode::plan) {
            tell(file, OutputEvent::Status::would_write,
                 any_stage(StageRun::Status::done) ? "" : writer.cause());
        }
    }

    // An output that is restored with no stage out of date still came from somewhere.
    void credit_cache(const Part& part) {
        const auto run = std::ranges::find(runs_, part.result, &StageRun::result);
        if (mode_ != Mode::build || run == runs_.end() || run->status != StageRun::Status::up_to_date) return;
        run->status = StageRun::Status::done;
        const StageRule& stage =
            *std::ranges::find(target_.rule->stages, run->record.stage, &StageRule::name);
        builder_.tell(&Observer::stage_finished,
                      StageEvent{.target = target_, .stage = stage, .status = StageEvent::Status::cached});
    }

    void tell(const File& file, OutputEvent::Status status, const std::string& cause = {}) {
        builder_.tell(&Observer::output, OutputEvent{&target_, file.path, status, cause});
    }

    void report() {
        // Levels made from one file, or stages that check the same thing, would repeat themselves.
        std::set<std::string> said;
        std::vector<Diagnostic> diagnostics;
        const auto say = [&](const Diagnostic& diagnostic) {
            if (said.insert(to_string(diagnostic)).second) diagnostics.push_back(diagnostic);
        };
        for (const StageRun& run : runs_) std::ranges::for_each(run.diagnostics, say);
        std::ranges::for_each(errors_, say);
        if (failed() && mode_ == Mode::build && stamp_of(target_.name()).exists()) {
            say({Severity::note, "this file is stale: it is left as it was before the error",
                 target_.name()});
        }
        builder_.tell_together(diagnostics);
    }

    std::vector<Dependency> dependencies() const {
        std::vector<Dependency> all;
        std::set<Bytes> listed;
        std::set<std::string> paths;
        const auto add = [&](const Dependency& dependency) {
            if (listed.insert(encode(dependency)).second) all.push_back(dependency);
            if (dependency.path) paths.insert(*dependency.path);
        };
        const auto add_file = [&](const std::string& kind, const std::string& path) {
            if (!paths.contains(path)) add({kind, std::string(name_of(path)), path});
        };
        for (const Source& source : target_.sources) add_file(target_.rule->source_kind, source.path);
        for (const StageRun& run : runs_) {
            if (run.result) std::ranges::for_each(run.result->head.dependencies, add);
        }
        for (const StageRun& run : runs_) {
            for (const std::string& path : run.files) add_file("file", path);
            // What a stage that has yet to run consumed last time is the best that is known.
            const auto old =
                run.result ? by_place_.end() : by_place_.find({run.record.stage, run.record.scope});
            if (old == by_place_.end()) continue;
            std::ranges::for_each(old->second->dependencies, add);
            for (const Query& query : old->second->trace) {
                if (query.kind == Query::Kind::read) add_file("file", query.subject);
            }
        }
        return all;
    }

    Record record() {
        Record record;
        std::set<std::pair<std::string, std::string>> renewed;
        for (StageRun& run : runs_) {
            if (run.status == StageRun::Status::not_run) continue;
            renewed.emplace(run.record.stage, run.record.scope);
            record.push_back(std::move(run.record));
        }
        // What a failure kept from running is still as it was.
        for (const StageRecord& old : before_) {
            if (failed() && !renewed.contains({old.stage, old.scope})) record.push_back(old);
        }
        return record;
    }

    Outcome conclude() {
        report();
        Outcome outcome{failed()                               ? Outcome::Status::failed
                        : any_stage(StageRun::Status::not_run) ? Outcome::Status::unknown
                                                               : Outcome::Status::built};
        if (builder_.settings.list_dependencies) outcome.dependencies = dependencies();

        Summary summary = inputs_.summarise();
        summary.side_outputs = side_outputs_;
        if (outcome.status != Outcome::Status::built) {
            summary.digest = {};
            // The stale output may still need them.
            for (const NodeId old : builder_.summaries[id_].side_outputs) {
                if (std::ranges::count(side_outputs_, old) == 0) summary.side_outputs.push_back(old);
            }
        }
        State& state = builder_.graph.state;
        Record renewed = record();
        if (!std::ranges::equal(renewed, before_, {}, &StageRecord::key, &StageRecord::key) ||
            any_stage(StageRun::Status::done)) {
            store_record(state, target_, renewed);
        }
        state.put(State::Section::summaries, record_id(target_), encode(summary));
        if (!state.writable()) {
            for (StageRecord& stage : renewed) stage = {.dependencies = std::move(stage.dependencies)};
            builder_.unstored_records[id_] = std::move(renewed);
        }
        builder_.summaries[id_] = std::move(summary);
        return outcome;
    }

    Builder& builder_;
    FileTree& tree_;
    Mode mode_;
    TargetId id_;
    const Target& target_;
    const Record& before_;
    bool reuse_;
    std::map<std::pair<std::string_view, std::string_view>, const StageRecord*> by_place_;
    InputTracker inputs_;
    std::unique_ptr<ScopeState> root_;
    std::vector<StageRun> runs_;
    std::vector<Diagnostic> errors_;  // Other than the stages' own.
    std::vector<NodeId> side_outputs_;
};

}  // namespace

Outcome run_target(Builder& builder, TargetId target) {
    const Record before = load_record(builder.graph.state, builder.graph.targets[target]);
    bool reuse = !builder.settings.force;
    for (int start = 1;; ++start) {
        try {
            return TargetRun(builder, target, before, reuse).run();
        } catch (const Outdated& outdated) {
            if (outdated.path.empty()) reuse = false;
            if (start < most_starts) continue;
            throw Error("this file keeps changing while it is being built from; try again once it is saved",
                        outdated.path);
        }
    }
}

}  // namespace difbuild
