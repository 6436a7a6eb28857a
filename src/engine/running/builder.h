// What the targets of one build share, and their scheduling.
//
// There is no order worked out in advance, since a stage learns what it needs as it runs. A target that
// reaches for another's output builds that one on the spot, or waits for the thread that already does.
#pragma once

#include <condition_variable>
#include <map>

#include "base/threads/parallel.h"
#include "engine/build.h"
#include "engine/state/record.h"

namespace difbuild {

// Thrown when the content of an output cannot be had: its target failed, or would have to run first.
struct Blocked {
    std::string path;
    bool by_failure = false;
};

class Builder {
public:
    Builder(const Graph& to_build, const BuildSettings& how, Observer& observer,
            std::span<const TargetId> wanted);

    // Builds the target, unless another thread has begun to. For an `asker` it then waits, and returns how
    // the target ended; it throws Error if the target is itself waiting for the asker.
    Outcome::Status finish(TargetId target, std::optional<TargetId> asker);
    // Whether a finished target gave this side output; for another, whether it did last time.
    bool is_given(const File& side_output) const;

    // While this lives, other targets that want the same key wait for the result rather than make it again.
    class Claim {
    public:
        Claim(Builder& builder, const Hash& key, TargetId claimant);
        Claim(const Claim&) = delete;
        Claim& operator=(const Claim&) = delete;
        ~Claim();

    private:
        Builder& builder_;
        std::optional<Hash> key_;
    };

    // Calls one of the observer's functions, under its lock.
    template <class... Parameters, class... Arguments>
    void tell(void (Observer::*event)(Parameters...), const Arguments&... arguments) {
        const std::lock_guard lock(observer_mutex_);
        (observer_.*event)(arguments...);
    }

    // Reports them all, with no other target's diagnostics in between.
    void tell_together(const std::vector<Diagnostic>& diagnostics) {
        const std::lock_guard lock(observer_mutex_);
        for (const Diagnostic& diagnostic : diagnostics) observer_.diagnostic(diagnostic);
    }

    const Graph& graph;
    const BuildSettings& settings;
    ResultStore store;
    // Each is written only by its target's run.
    Table<TargetId, Summary> summaries;
    Table<TargetId, Outcome> outcomes;
    Table<TargetId, std::optional<Record>> unstored_records;  // Where the state cannot take them.
    std::vector<std::uint64_t> unclaimed_records;             // Of targets that no longer exist.

private:
    enum class Phase : std::uint8_t { waiting, running, finished };
    struct Progress {
        std::atomic<Phase> phase = Phase::waiting;
        std::vector<TargetId> awaits;
        bool wanted = false;
    };

    bool is_fresh(TargetId target);
    void run(TargetId target);
    bool find_chain(TargetId from, TargetId to, std::vector<TargetId>& chain);

    Observer& observer_;
    std::mutex observer_mutex_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Progress> progress_;
    std::map<Hash, TargetId> claims_;
    std::atomic<std::size_t> finished_ = 0;
    std::atomic<std::size_t> wanted_;
};

}  // namespace difbuild
