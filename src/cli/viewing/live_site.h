// A project's builds, as the viewer's server offers them. The watch loop's thread publishes each build, and
// the server's threads load a scene when a page first asks for it.
#pragma once

#include <list>

#include "cli/viewing/scene_loader.h"
#include "viewer/site.h"

namespace difbuild {

// All that the site knows of the project after one build. It never changes.
struct PublishedBuild {
    std::shared_ptr<const BuildReport> report = std::make_shared<BuildReport>();
    std::vector<viewer::Subject> subjects;  // The first is shown unless the page names another.
    std::map<std::string, MissionGame> missions;
    std::vector<viewer::Problem> problems;
    viewer::BuildLog log;
};

class LiveSite : public viewer::Site {
public:
    LiveSite(System& system, std::string root);

    void begin_build();
    void publish(PublishedBuild build);
    // Ends all waiting, for good.
    void close();

    viewer::State state(const std::string& subject, const std::string& after) override;
    std::optional<Bytes> blob(const viewer::BlobName& name) override;
    std::shared_ptr<const viewer::Scene> scene(const std::string& subject) override;

private:
    struct Status {
        std::shared_ptr<const PublishedBuild> build = std::make_shared<PublishedBuild>();
        bool building = true;
        bool closed = false;
        friend bool operator==(const Status&, const Status&) = default;
    };
    struct Shown {
        std::string subject;
        std::shared_ptr<const PublishedBuild> build;
        std::shared_ptr<const LoadedScene> loaded;
        std::uint64_t number = 0;  // Counts the loads of all subjects.
    };

    void change(const std::function<void(Status&)>& edit);
    Shown show(const std::string& subject, const std::shared_ptr<const PublishedBuild>& build);

    System& system_;
    std::string root_;
    std::int64_t started_ns_;

    std::mutex status_mutex_;
    std::condition_variable status_changed_;
    Status status_;

    std::mutex shown_mutex_;
    std::list<Shown> shown_;  // The last to be asked for comes first.
    std::uint64_t loads_ = 0;
};

}  // namespace difbuild
