// The manifest's `after-build` command. It is given the outputs that were written. An output is "owed" to it
// until it has succeeded with that output. The list of those is kept in .difbuild, so a command that failed
// or was interrupted gets them again after the next build.
#pragma once

#include <set>

#include "cli/output/reporter.h"
#include "project/project.h"

namespace difbuild {

class AfterBuild {
public:
    AfterBuild(System& system, std::string root) : system_(system), root_(std::move(root)) {}

    // Takes the command from this project's manifest, and hears of its outputs through the reporter.
    void follow(const Project& project, Reporter& reporter);
    // Whether some difbuild has left a list of what is owed. `disk` is the root's.
    static bool is_pending(const Disk& disk);
    // Whether anything was written since the last `run`.
    bool has_news() const { return has_news_; }
    // Runs the command, if there is one and anything is owed. Close the project first, since the command may
    // run difbuild.
    void run(Console& console, Reporter& reporter);

private:
    void owe(const std::string& path);

    System& system_;
    std::string root_;
    std::unique_ptr<Disk> disk_;
    std::vector<std::string> command_;
    std::set<std::string> owed_;
    std::string own_list_ = unique_name();
    bool has_news_ = false;
};

}  // namespace difbuild
