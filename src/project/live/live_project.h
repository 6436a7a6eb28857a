// A project that stays open for hours: it is built again after every change, and keeps recent results in
// memory. One thread drives it with `build` and `wait_for_change`. Others, such as a server's, may ask for
// its reports.
//
// The state's lock is held only during a build, so other commands can run beside it.
#pragma once

#include "project/live/change_monitor.h"
#include "project/project.h"

namespace difbuild {

// How a finished build left the project. It never changes, and refers to nothing else.
struct BuildReport {
    struct Entry {
        std::string name;
        std::string rule;
        Hash content;  // Of the output that has this name; no_file if difbuild has written none.
        Outcome outcome;
        std::vector<Source> sources;
        std::shared_ptr<const difbuild::Settings> settings;
        std::map<std::string, std::string>
            side_outputs;  // The paths of those that are there, by their parts.
    };
    std::uint64_t number = 0;  // Counts the builds, from 1.
    std::vector<Entry> targets;
    std::optional<Diagnostic> failure;  // If the manifest or a rule kept the build from starting.
};

class LiveProject {
public:
    struct Settings {
        std::string root;
        // Opens the project as it stands now. It throws Error as Project's constructor does.
        std::function<std::unique_ptr<Project>(Snapshot* on_failure)> open;
        // Chooses the targets to build. It may throw Error.
        std::function<std::vector<TargetId>(const Project&)> select;
        bool poll = false;
        // Whether to keep reports. They are complete, so each build then looks through every target.
        bool reports = false;
    };

    struct Round {
        Table<TargetId, Outcome> outcomes;
        bool cut_short = false;  // By a newer save, or by Ctrl-C.
    };

    LiveProject(System& system, Settings settings);

    // Problems go to the observer. Only in the first build is an Error from `select` thrown.
    Round build(Observer& observer);
    // Returns once another build could come out differently, or at Ctrl-C.
    void wait_for_change(Observer& observer);

    // The latest report, as soon as there is one whose number is above `after`; null if the time runs out
    // first. Thread-safe.
    std::shared_ptr<const BuildReport> report(std::uint64_t after, std::chrono::milliseconds patience) const;

private:
    void publish(BuildReport report);

    System& system_;
    Settings settings_;
    ChangeMonitor changes_;
    ResultMemory memory_;
    Snapshot snapshot_;
    bool first_ = true;

    mutable std::mutex mutex_;
    mutable std::condition_variable published_;
    std::shared_ptr<const BuildReport> report_;
};

}  // namespace difbuild
