// When `watch` should build, and when a build has been overtaken.
//
// Events only say when to look: what counts is a Snapshot's comparison with the disk. That also runs now and
// then without any event, so one that was lost delays a build but cannot prevent it.
#pragma once

#include <chrono>
#include <condition_variable>

#include "cli/output/console.h"
#include "engine/files/snapshot.h"
#include "platform/watcher.h"

namespace difbuild {

class ChangeMonitor {
public:
    explicit ChangeMonitor(bool poll);

    void begin_build();
    // These two are for BuildSettings. The first waits while an editor is still writing the file.
    void relying_on(const std::string& path);
    bool outdated() const { return outdated_; }

    // Returns once the disk differs from the snapshot and has come to rest, or we are interrupted. After a
    // build that was outdated, it waits only for the rest.
    void wait(Snapshot snapshot, Console& console);

private:
    using Clock = std::chrono::steady_clock;

    void hear(const std::string& path, bool renamed);
    void sleep_until_stirred(Clock::time_point deadline);
    void settle();

    std::mutex mutex_;
    std::condition_variable stirred_;
    std::unordered_map<std::string, bool> files_;  // As Snapshot::files.
    std::size_t events_ = 0;                       // Since the last look.
    std::size_t ignored_ = 0;
    Clock::time_point last_event_;
    std::atomic<bool> outdated_ = false;
    int outdated_in_a_row_ = 0;
    bool building_ = false;
    bool poll_;
    std::optional<Watcher> watcher_;  // Last, so that its thread ends first.
};

}  // namespace difbuild
