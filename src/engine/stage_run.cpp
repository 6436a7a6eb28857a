#include "engine/stage_run.h"

#include <algorithm>

namespace difbuild {
namespace {

using Status = StageEvent::Status;

Hash key_with(const Hash& key, const Trace& trace) {
    return trace.empty() ? key : hash_of(encode(std::pair(key, trace)));
}

// The questions are asked in their first order and no further than the first new answer, so none is asked
// that the stage itself would not ask now.
bool still_holds(const Job& job, const Trace& trace) {
    return std::ranges::all_of(
        trace, [&](const Question& question) { return job.inquiry.ask(question) == question.answer; });
}

Attempt look_up(const Job& job, const Hash& key) {
    ResultStore& store = job.session.store;
    for (const bool shared : {false, true}) {
        const auto get = [&](const Hash& wanted) {
            return shared ? store.get_shared(wanted) : store.get(wanted);
        };
        const auto found = [&](Attempt attempt) {
            if (!shared && job.session.settings.publish) {
                store.publish(*attempt.result);
                if (!attempt.trace.empty()) store.add_trace(key, attempt.trace);
            }
            return attempt;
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

std::vector<Diagnostic> place_reports(const Job& job, const Head& head) {
    std::vector<Diagnostic> placed;
    for (const Head::Report& report : head.reports) {
        Diagnostic& diagnostic = placed.emplace_back(report.diagnostic);
        const Holder* holder = &job.holder.at(report.at);
        if (holder->find(places_part) == nullptr && !holder->sources.empty())
            holder = holder->sources.front().get();
        if (diagnostic.file.empty())
            diagnostic.file = holder->source != nullptr ? holder->source->path : job.target.name();
        const Part* places = diagnostic.anchor.empty() ? nullptr : holder->find(places_part);
        if (places != nullptr && places->result) {
            locate(diagnostic, decode<Places>(job.session.store.body(*places->result, places->index)));
        }
    }
    return placed;
}

class Runner {
public:
    Runner(const Job& job, TargetId target, const StageRecord* before, const std::string& novelty)
        : job_(job),
          settings_(job.session.settings),
          target_(target),
          before_(before),
          novelty_(novelty),
          event_{job.target, job.stage, job.holder.parent != nullptr ? job.holder.source->path : "",
                 job.holder.item} {}

    StageRun run() {
        if (settings_.cancelled()) throw Cancelled{};
        run_.record = {job_.stage.name, job_.holder.label};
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
    void resolve() {
        const Ingredients ingredients = gather_ingredients(job_);
        for (const Ingredient& one : ingredients.list) {
            if (one.kind == Ingredient::Kind::file && !one.name.empty()) run_.files.push_back(one.name);
        }
        if (settings_.mode == Mode::plan) {
            event_.causes = causes_of_change(job_, ingredients, before_);
            if (settings_.force) event_.causes = {"forced by -B"};
            if (before_ == nullptr && (event_.causes.empty() || !novelty_.empty())) {
                event_.causes = {novelty_.empty() ? "not done before" : novelty_};
            }
        }
        if (!ingredients.complete)
            return leave_undone(before_ == nullptr || settings_.force ? Status::would_run : Status::may_run);
        run_.record.ingredients = ingredients.list;

        const Hash key = ingredients.key();
        const Session::Claim claim(job_.session, key, target_);
        event_.start_ns = nanoseconds_since_1970();
        if (Attempt found = job_.reuse ? look_up(job_, key) : Attempt{}; found.result) {
            return accept(std::move(found), Status::cached);
        }
        const bool planning = settings_.mode == Mode::plan;
        if (planning && event_.causes.empty()) event_.causes = {"an earlier result is no longer stored"};
        if (planning && !job_.stage.scan) return leave_undone(Status::would_run);

        job_.session.tell(&Observer::stage_started, job_.target, job_.stage);
        Attempt attempt = call_stage(job_);
        attempt.result->key = key_with(key, attempt.trace);
        if (!attempt.failed) {
            job_.session.store.put(attempt.result);
            if (!attempt.trace.empty()) job_.session.store.add_trace(key, attempt.trace);
        }
        const Status status = attempt.failed ? Status::failed : planning ? Status::would_run : Status::ran;
        accept(std::move(attempt), status);
    }

    void accept(Attempt attempt, Status status) {
        const Head& head = attempt.result->head;
        const bool same =
            status == Status::cached && before_ != nullptr && before_->key == attempt.result->key;
        if (settings_.mode == Mode::plan && before_ != nullptr) {
            if (auto changes = changed_facts(before_->facts, head.facts); !changes.empty())
                event_.causes = std::move(changes);
        }
        if (attempt.failed) {
            for (const std::string& name : job_.stage.gives) {
                const bool given = std::ranges::count(head.parts, name, &Head::Part::name) > 0 ||
                                   std::ranges::count(head.new_lists, name, &Address::list) > 0;
                if (!given) job_.holder.make_unknown(name, event_.causes);
            }
        }
        job_.holder.apply(attempt.result, event_.causes);

        for (const Question& question : attempt.trace) {
            if (question.kind == Question::Kind::read) run_.files.push_back(question.subject);
        }
        run_.status = attempt.failed ? StageRun::Status::failed
                      : same         ? StageRun::Status::up_to_date
                                     : StageRun::Status::done;
        run_.record.key = attempt.failed ? Hash{} : attempt.result->key;
        run_.record.trace = std::move(attempt.trace);
        run_.record.facts = head.facts;
        for (const Dependency& dependency : head.dependencies) {
            run_.record.dependencies.push_back({dependency.kind, dependency.name, dependency.path});
        }
        if (!same || settings_.mode == Mode::check) run_.diagnostics = place_reports(job_, head);
        run_.result = std::move(attempt.result);
        if (!same) report(status);
    }

    void leave_undone(Status status) {
        for (const std::string& name : job_.stage.gives) job_.holder.make_unknown(name, event_.causes);
        // A stage that did not apply last time, and whose condition is unknown now, most likely will not.
        const Part* condition = job_.holder.find(job_.stage.when);
        const bool unlikely = before_ == nullptr && condition != nullptr && !condition->result;
        if (settings_.mode == Mode::plan && !unlikely) report(status);
    }

    void report(Status status) {
        event_.status = status;
        event_.end_ns = event_.start_ns == 0 ? 0 : nanoseconds_since_1970();
        job_.session.tell(&Observer::stage_finished, event_);
    }

    const Job& job_;
    const BuildSettings& settings_;
    TargetId target_;
    const StageRecord* before_;
    const std::string& novelty_;
    StageEvent event_;
    StageRun run_;
};

}  // namespace

StageRun run_stage(const Job& job, TargetId target, const StageRecord* before, const std::string& novelty) {
    return Runner(job, target, before, novelty).run();
}

}  // namespace difbuild
