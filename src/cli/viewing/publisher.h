#pragma once

#include "cli/building/watch.h"
#include "cli/viewing/live_site.h"

namespace difbuild {

// Listens to the watch loop, and publishes each build on the site.
class Publisher : public WatchListener {
public:
    // `words` are the command line's targets. They may also name missions and other people's interiors.
    Publisher(const Clock& clock, const Workspace& workspace, std::vector<std::string> words, LiveSite& site)
        : clock_(clock), workspace_(workspace), words_(std::move(words)), site_(site) {}

    // Throws Error if one of the words names nothing.
    void check_words();

    void build_began() override;
    void project_opened(Project& project) override;
    std::vector<TargetId> select(const Project& project) override;
    void stage_finished(const StageEvent& event) override;
    void diagnostic(const Diagnostic& diagnostic) override { heard_.push_back(diagnostic); }
    void build_ended(const std::shared_ptr<const BuildReport>& report) override;

private:
    std::vector<viewer::Subject> subjects_of(const BuildReport& report) const;

    const Clock& clock_;
    const Workspace& workspace_;
    std::vector<std::string> words_;
    LiveSite& site_;

    PublishedBuild published_;
    std::vector<std::string> foreign_;  // The interiors among the words that the project does not build.
    viewer::BuildLog log_;              // It goes on through builds that are cut short.
    std::vector<Diagnostic> heard_;
    std::int64_t began_ns_ = 0;
};

}  // namespace difbuild
