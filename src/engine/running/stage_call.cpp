#include "engine/running/stage_call.h"

#include <set>

#include "engine/running/command.h"

namespace difbuild {
namespace {

// Answers a stage's queries from the build's files, and notes each with its answer.
class TracingHost : public StageHost {
public:
    explicit TracingHost(const Job& job) : job_(job) {}

    std::optional<std::string> find(const std::string& folder, std::string_view name) override {
        try {
            std::optional<std::string> path = job_.inputs.find(folder, name);
            note({Query::Kind::find, folder, std::string(name), path.value_or("")});
            return path;
        } catch (const Error&) {
            note({Query::Kind::find, folder, std::string(name), std::string(failed_lookup)});
            throw;
        }
    }

    std::vector<std::string> match(const std::string& pattern) override {
        try {
            std::vector<std::string> paths = job_.inputs.match(pattern);
            note({Query::Kind::match, pattern, {}, bytes_of(hash_of(encode(paths)))});
            return paths;
        } catch (const Error&) {
            note({Query::Kind::match, pattern, {}, std::string(failed_lookup)});
            throw;
        }
    }

    ByteView read(const std::string& path) override {
        if (job_.builder.settings.cancelled()) throw Cancelled{};
        const auto note_content = [&] {
            note({Query::Kind::read, path, {}, bytes_of(unless_cycle([&] {
                      return job_.inputs.hash(path);
                  }))});
        };
        try {
            const ByteView bytes = job_.inputs.read(path);
            note_content();
            return bytes;
        } catch (const Error&) {
            note_content();  // The stage may carry on without the file.
            throw;
        }
    }

    std::vector<Dependency> dependencies_of(const std::string& output) override {
        std::vector<Dependency> found = unless_cycle([&] { return job_.inputs.dependencies_of(output); });
        note({Query::Kind::dependencies, output, {}, bytes_of(hash_of(encode(found)))});
        return found;
    }

    ByteView read_source(const std::string& path) override { return job_.inputs.read(path); }
    Body& body_of(const Part& part) override { return job_.builder.store.body(*part.result, part.index); }

    Trace take_trace() { return std::move(trace_); }
    const std::optional<Diagnostic>& cycle() const { return cycle_; }

private:
    // Asking for an output in a cycle throws. The stage must then fail even if it catches the Error, since
    // its result would depend on which target of the cycle happened to start first.
    template <class Ask>
    std::invoke_result_t<Ask> unless_cycle(const Ask& ask) {
        try {
            return ask();
        } catch (const Error& error) {
            const std::lock_guard lock(mutex_);
            if (!cycle_) cycle_ = error.diagnostic();
            throw;
        }
    }

    void note(Query query) {
        const std::lock_guard lock(mutex_);
        if (asked_.insert(query).second) trace_.push_back(std::move(query));
    }

    const Job& job_;
    std::mutex mutex_;
    std::set<Query> asked_;
    Trace trace_;
    std::optional<Diagnostic> cycle_;
};

void take_fingerprints(Result& result) {
    parallel_for(result.bodies.size(), 1, [&](std::size_t i) {
        const Fingerprint fingerprint = result.bodies[i]->fingerprint();
        result.head.parts[i].hash = fingerprint.hash;
        result.head.parts[i].size = fingerprint.size;
    });
}

}  // namespace

StageOutput call_stage(const Job& job) {
    ResultMemory* memory = job.builder.settings.memory;
    const auto memo = memory != nullptr ? memory->memo_of(job.target, job.stage.name, job.scope.label)
                                        : std::make_shared<Memo>();
    TracingHost host(job);
    StageOutput output = call_with_scope(job.target, job.stage, job.scope, host, *memo, [&](Stage& stage) {
        return job.stage.function != nullptr ? job.stage.function(stage) : run_command(job, stage);
    });
    output.trace = host.take_trace();
    Result& result = *output.result;
    if (const std::optional<Diagnostic>& problem = host.cycle(); problem && !output.failed) {
        result.head.reports.push_back({{}, *problem});
        output.failed = true;
    }
    take_fingerprints(result);
    return output;
}

}  // namespace difbuild
