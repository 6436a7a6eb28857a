#include "engine/running/target_run.h"

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "engine/running/output_writer.h"
#include "engine/running/stage_order.h"
#include "engine/running/stage_run.h"
#include "platform/file_names.h"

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
            StageOrder<StageRun>(mode_ == Mode::check, std::bind_front(&TargetRun::run_on, this))
                .run(*target_.rule, *root_, runs_);
            if (failed()) refuse_output_as_input();
            // Sets come first: if a member is refused, the other outputs are left as they were.
            for (const bool sets : {true, false}) {
                for (std::size_t i = 0; i < target_.outputs.size(); ++i) {
                    const OutputRule& output = target_.rule->outputs[i];
                    if (target_.outputs[i].empty() || output.many != sets) continue;
                    File& file = tree_.file(target_.outputs[i]);
                    sets ? write_set(output, file) : write_output(output, file);
                }
            }
            retract_old_members();
        } catch (const Blocked& blocked) {
            // One line will do, so that the error which caused this stays in sight.
            is_blocked_ = true;
            fail({Severity::error,
                  "not built, because " + blocked.path + " failed" +
                      (leaves_old_output() ? "; the old file is stale" : ""),
                  target_.name()});
        } catch (const Error& error) {
            fail(error.diagnostic());
        }
        return conclude();
    }

private:
    StageRun run_on(const StageRule& stage, ScopeState& scope) {
        const auto found = by_place_.find({stage.name, scope.label});
        const bool known_scope = scope.parent == nullptr || scope.is_item() ||
                                 std::ranges::count(before_, scope.label, &StageRecord::scope) > 0;
        const std::string cause_if_new = before_.empty() ? never_built
                                         : known_scope   ? ""
                                                         : scope.source->path + " is new";
        return run_stage({builder_, inputs_, target_, stage, scope, reuse_}, id_,
                         found == by_place_.end() ? nullptr : found->second, cause_if_new);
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

    void write_output(const OutputRule& output, File& file) {
        const Part* part = root_->find_within(output.part);
        if (part != nullptr && !part->result) {
            if (mode_ == Mode::plan && !failed() && !output.side)
                tell(file, OutputEvent::Status::would_write);
            return;
        }
        if (failed() && (!output.side || part == nullptr)) return;
        if (part == nullptr) {
            if (output.side) return;
            if (mode_ == Mode::build && tree_.retract(file).removed) tell(file, OutputEvent::Status::removed);
            return inputs_.note_output(file, tree_.hash(file));
        }
        if (output.side) side_outputs_.push_back(file.id);
        const auto bytes = [&] { return builder_.store.body(*part->result, part->index).bytes(); };
        OutputWriter writer(builder_, inputs_);
        const bool written = part->about().is_folder
                                 ? writer.put_folder(file, decode<std::vector<NamedFile>>(bytes()))
                                 : writer.put(file, part->about().hash, bytes);
        report_output(file, *part, written, writer);
    }

    void write_set(const OutputRule& output, const File& set) {
        const Part* part = root_->find_within(output.part);
        if (failed() || part == nullptr || !part->result) return;
        const auto members =
            decode<std::vector<NamedFile>>(builder_.store.body(*part->result, part->index).bytes());
        OutputWriter writer(builder_, inputs_);
        const std::vector<std::string> paths = writer.paths_in_set(set, members);
        if (on_windows && mode_ == Mode::build) retract_respelled_members(paths);
        for (std::size_t i = 0; i < paths.size(); ++i) {
            members_.push_back(paths[i]);
            report_output(tree_.file(paths[i]), *part, writer.put(paths[i], members[i].bytes), writer);
        }
    }

    // To remove such a member afterwards would be to remove the new one.
    void retract_respelled_members(const std::vector<std::string>& paths) {
        for (const std::string& old : builder_.summaries[id_].members) {
            if (!contains(paths, old) && std::ranges::count(paths, folded_path(old), folded_path) > 0)
                tree_.retract(tree_.file(old));
        }
    }

    void retract_old_members() {
        if (failed() || mode_ != Mode::build) return;
        for (const std::string& path : builder_.summaries[id_].members) {
            File& old = tree_.file(path);
            if (!contains(members_, path) && old.producers.empty() && tree_.retract(old).removed)
                tell(old, OutputEvent::Status::removed);
        }
    }

    void report_output(const File& file, const Part& part, bool written, const OutputWriter& writer) {
        if (written) credit_cache(part);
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

    bool leaves_old_output() const {
        return mode_ == Mode::build && tree_.disk().stamp(target_.name()).exists();
    }

    void report() {
        // Levels made from one file, or stages that check the same thing, would repeat themselves.
        std::set<std::string> said;
        std::vector<Diagnostic> diagnostics;
        const auto say = [&](const Diagnostic& diagnostic) {
            if (said.insert(to_string(diagnostic)).second) diagnostics.push_back(diagnostic);
        };
        for (const StageRun& run : runs_) {
            if (!run.said_before) std::ranges::for_each(run.diagnostics, say);
        }
        std::ranges::for_each(errors_, say);
        if (failed() && !is_blocked_ && leaves_old_output()) {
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
        if (builder_.settings.list_dependencies) {
            outcome.dependencies = dependencies();
            for (const StageRun& run : runs_)
                std::ranges::copy(run.diagnostics, std::back_inserter(outcome.diagnostics));
            std::ranges::copy(errors_, std::back_inserter(outcome.diagnostics));
        }

        Summary summary = inputs_.summarise();
        summary.side_outputs = side_outputs_;
        summary.members = members_;
        if (outcome.status != Outcome::Status::built) {
            summary.digest = {};
            // The stale output may still need them.
            for (const NodeId old : builder_.summaries[id_].side_outputs) {
                if (std::ranges::count(side_outputs_, old) == 0) summary.side_outputs.push_back(old);
            }
            for (const std::string& old : builder_.summaries[id_].members) {
                if (!contains(members_, old)) summary.members.push_back(old);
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
    bool is_blocked_ = false;
    std::vector<NodeId> side_outputs_;
    std::vector<std::string> members_;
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
