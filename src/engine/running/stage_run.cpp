#include "engine/running/stage_run.h"

#include <algorithm>

namespace difbuild {
namespace {

using Status = StageEvent::Status;

Hash key_with(const Hash& key, const Trace& trace) {
    return trace.empty() ? key : hash_of(encode(std::pair(key, trace)));
}

// The queries are asked in their first order and no further than the first new answer, so none is asked
// that the stage itself would not ask now.
bool still_holds(const Job& job, const Trace& trace) {
    return std::ranges::all_of(trace,
                               [&](const Query& query) { return job.inputs.ask(query) == query.answer; });
}

StageOutput look_up(const Job& job, const Hash& key) {
    ResultStore& store = job.builder.store;
    for (const bool shared : {false, true}) {
        const auto get = [&](const Hash& wanted) {
            return shared ? store.get_shared(wanted) : store.get(wanted);
        };
        const auto found = [&](StageOutput output) {
            if (!shared && job.builder.settings.publish) {
                store.publish(*output.result);
                if (!output.trace.empty()) store.add_trace(key, output.trace);
            }
            return output;
        };
        ResultStore::Entry entry = get(key);
        if (entry.result) return found({entry.result});
        for (Trace& trace : entry.traces) {
            if (!still_holds(job, trace)) continue;
            if (auto result = get(key_with(key, trace)).result) return found({result, std::move(trace)});
        }
    }
    return {};
}

std::vector<Diagnostic> place_reports(const Job& job, const ResultHeader& head) {
    std::vector<Diagnostic> placed;
    placed.reserve(head.reports.size());
    for (const ResultHeader::Report& report : head.reports) {
        placed.push_back(place_report(job.target, report, job.scope, [&](const Part& part) -> Body& {
            return job.builder.store.body(*part.result, part.index);
        }));
    }
    return placed;
}

class Runner {
public:
    Runner(const Job& job, TargetId target, const StageRecord* before, const std::string& cause_if_new)
        : job_(job),
          settings_(job.builder.settings),
          target_(target),
          before_(before),
          cause_if_new_(cause_if_new),
          event_{job.target, job.stage, job.scope.parent != nullptr ? job.scope.source->path : "",
                 job.scope.item} {}

    StageRun run() {
        if (settings_.cancelled()) throw Cancelled{};
        run_.record = {job_.stage.name, job_.scope.label};
        try {
            resolve();
        } catch (const Blocked& blocked) {
            if (blocked.by_failure) throw;
            run_.files.push_back(blocked.path);
            event_.causes = {blocked.path + " is to be rebuilt"};
            leave_undone(Status::may_run);
        }
        return std::move(run_);
    }

private:
    bool explains() const { return settings_.mode == Mode::plan || settings_.explain; }

    void resolve() {
        const StageKey inputs = stage_key(job_);
        for (const KeyInput& one : inputs.list) {
            if (one.kind == KeyInput::Kind::file && !one.name.empty()) run_.files.push_back(one.name);
        }
        if (explains()) {
            event_.causes = causes_of_change(job_, inputs, before_);
            if (settings_.force) event_.causes = {"forced by -B"};
            if (before_ == nullptr && (event_.causes.empty() || !cause_if_new_.empty())) {
                event_.causes = {cause_if_new_.empty() ? "not done before" : cause_if_new_};
            }
        }
        if (!inputs.complete)
            return leave_undone(before_ == nullptr || settings_.force ? Status::would_run : Status::may_run);
        run_.record.key_inputs = inputs.list;

        const Hash key = inputs.key();
        const Builder::Claim claim(job_.builder, key, target_);
        event_.start_ns = job_.builder.graph.state.host().clock.now();
        if (StageOutput found = job_.reuse ? look_up(job_, key) : StageOutput{}; found.result) {
            return accept(std::move(found), Status::cached);
        }
        const bool planning = settings_.mode == Mode::plan;
        if (planning && event_.causes.empty()) event_.causes = {"an earlier result is no longer stored"};
        if (planning && !job_.stage.scan) return leave_undone(Status::would_run);

        job_.builder.tell(&Observer::stage_started, job_.target, job_.stage);
        StageOutput output = call_stage(job_);
        output.result->key = key_with(key, output.trace);
        if (!output.failed) {
            job_.builder.store.put(output.result);
            if (!output.trace.empty()) job_.builder.store.add_trace(key, output.trace);
        }
        const Status status = output.failed ? Status::failed : planning ? Status::would_run : Status::ran;
        accept(std::move(output), status);
    }

    void accept(StageOutput output, Status status) {
        const ResultHeader& head = output.result->head;
        const bool same =
            status == Status::cached && before_ != nullptr && before_->key == output.result->key;
        if (explains() && before_ != nullptr) {
            if (auto changes = changed_facts(before_->facts, head.facts); !changes.empty())
                event_.causes = std::move(changes);
        }
        take_output(job_.stage, output, job_.scope, event_.causes);

        for (const Query& query : output.trace) {
            if (query.kind == Query::Kind::read) run_.files.push_back(query.subject);
        }
        run_.status = output.failed ? StageRun::Status::failed
                      : same        ? StageRun::Status::up_to_date
                                    : StageRun::Status::done;
        run_.record.key = output.failed ? Hash{} : output.result->key;
        run_.record.trace = std::move(output.trace);
        run_.record.facts = head.facts;
        for (const Dependency& dependency : head.dependencies) {
            run_.record.dependencies.push_back({dependency.kind, dependency.name, dependency.path});
        }
        if (!same || settings_.mode == Mode::check || settings_.list_dependencies)
            run_.diagnostics = place_reports(job_, head);
        run_.said_before = same && settings_.mode != Mode::check;
        run_.result = std::move(output.result);
        if (!same) report(status);
    }

    void leave_undone(Status status) {
        for (const std::string& name : job_.stage.gives) job_.scope.make_unknown(name, event_.causes);
        // A stage that did not apply last time, and whose condition is unknown now, most likely will not.
        const Part* condition = job_.scope.find(job_.stage.when);
        const bool unlikely = before_ == nullptr && condition != nullptr && !condition->result;
        if (settings_.mode == Mode::plan && !unlikely) report(status);
    }

    void report(Status status) {
        event_.status = status;
        event_.end_ns = event_.start_ns == 0 ? 0 : job_.builder.graph.state.host().clock.now();
        job_.builder.tell(&Observer::stage_finished, event_);
    }

    const Job& job_;
    const BuildSettings& settings_;
    TargetId target_;
    const StageRecord* before_;
    const std::string& cause_if_new_;
    StageEvent event_;
    StageRun run_;
};

}  // namespace

StageRun run_stage(const Job& job, TargetId target, const StageRecord* before,
                   const std::string& cause_if_new) {
    return Runner(job, target, before, cause_if_new).run();
}

}  // namespace difbuild
