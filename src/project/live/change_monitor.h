// Decides when a LiveProject should build, and when a newer save has made the running build pointless.
//
// Events only say when to look: what counts is a Snapshot's comparison with the disk. That also runs now and
// then without any event, so one that was lost delays a build but cannot prevent it.
//
// A build starts once the events have paused. A save is plainly complete, and needs no pause, if it has
// changed one file only, which has content and which its writer has closed.
#pragma once

#include <chrono>
#include <condition_variable>

#include "engine/files/snapshot.h"
#include "platform/system.h"

namespace difbuild {

class ChangeMonitor {
public:
    ChangeMonitor(System& system, std::string root, bool poll);

    void begin_build();
    // These two are for BuildSettings. The first waits while an editor is still writing the file.
    void relying_on(const std::string& path);
    bool outdated() const { return outdated_; }

    // Returns once the disk differs from the snapshot and has come to rest, or we are interrupted. After a
    // build that was outdated, it waits only for the rest.
    void wait(Snapshot snapshot, const std::function<void(const Diagnostic&)>& warn);

private:
    using Timer = std::chrono::steady_clock;

    void on_event(const std::string& path, bool renamed);
    void sleep_until_event(Timer::time_point deadline);
    void settle();
    bool is_late_event(const std::string& path) const;
    void wait_for_writer(const Disk& disk, const std::string& path, bool during_build);

    System& system_;
    std::string root_;
    std::unique_ptr<Disk> disk_;  // Opened afresh for each build, since the root may have been replaced.
    std::mutex mutex_;
    std::condition_variable event_arrived_;
    std::unordered_map<std::string, bool> files_;  // As Snapshot::files.
    std::size_t events_ = 0;                       // Since the last look.
    std::size_t ignored_ = 0;
    std::set<std::string> touched_;                // The inputs that the save in hand has changed.
    std::pair<std::string, Stamp> complete_save_;  // The last that was not waited for.
    Timer::time_point last_event_;
    std::atomic<bool> outdated_ = false;
    int outdated_in_a_row_ = 0;
    bool building_ = false;
    bool poll_;
    std::unique_ptr<Watcher> watcher_;  // Last, so that its thread ends first.
};

}  // namespace difbuild
