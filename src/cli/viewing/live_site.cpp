#include "cli/viewing/live_site.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"

namespace difbuild {
namespace {

using namespace std::chrono_literals;

// A page that has gone holds a thread of the server for this long.
constexpr auto longest_wait = 8s;
// How often a waiting request looks at the files that the build does not follow.
constexpr auto stamp_interval = 250ms;
constexpr std::size_t most_scenes = 4;

std::string chosen_subject(const PublishedBuild& build, const std::string& wanted) {
    if (std::ranges::count(build.subjects, wanted, &viewer::Subject::name) > 0) return wanted;
    return build.subjects.empty() ? "" : build.subjects.front().name;
}

std::vector<viewer::Problem> placed_problems(const PublishedBuild& build, const std::string& subject,
                                             const LoadedScene& loaded) {
    std::vector<viewer::Problem> problems = build.problems;
    for (const Diagnostic& own : loaded.problems) problems.push_back({own, subject});
    for (viewer::Problem& problem : problems)
        problem.box = box_at(loaded.scene, {problem.diagnostic.file, problem.diagnostic.line});
    return problems;
}

}  // namespace

LiveSite::LiveSite(System& system, std::string root)
    : system_(system), root_(std::move(root)), started_ns_(system.clock().now()) {}

void LiveSite::change(const std::function<void(Status&)>& edit) {
    const std::lock_guard lock(status_mutex_);
    edit(status_);
    status_changed_.notify_all();
}

void LiveSite::begin_build() {
    change([](Status& status) { status.building = true; });
}

void LiveSite::publish(PublishedBuild build) {
    const auto shared = std::make_shared<const PublishedBuild>(std::move(build));
    change([&](Status& status) { status = {shared, false, status.closed}; });
}

void LiveSite::close() {
    change([](Status& status) { status.closed = true; });
}

LiveSite::Shown LiveSite::show(const std::string& subject,
                               const std::shared_ptr<const PublishedBuild>& build) {
    if (subject.empty()) return {subject, build, std::make_shared<LoadedScene>()};
    const std::lock_guard lock(shown_mutex_);
    if (const auto known = std::ranges::find(shown_, subject, &Shown::subject); known != shown_.end()) {
        shown_.splice(shown_.begin(), shown_, known);
    } else {
        shown_.push_front({subject, nullptr, std::make_shared<LoadedScene>()});
        if (shown_.size() > most_scenes) shown_.pop_back();
    }
    Shown& shown = shown_.front();
    const std::unique_ptr<Disk> disk = system_.open_disk(root_);
    const auto has_changed = [&](const auto& file) { return disk->stamp(file.first) != file.second; };
    if (shown.build == build && std::ranges::none_of(shown.loaded->unfollowed, has_changed)) return shown;

    const auto mission = build->missions.find(subject);
    const MissionGame* game = mission == build->missions.end() ? nullptr : &mission->second;
    shown.loaded = std::make_shared<LoadedScene>(
        load_scene({*disk, root_, *build->report, subject, game}, *shown.loaded));
    shown.build = build;
    shown.number = ++loads_;
    return shown;
}

viewer::State LiveSite::state(const std::string& subject, const std::string& after) {
    const auto deadline = std::chrono::steady_clock::now() + longest_wait;
    std::unique_lock lock(status_mutex_);
    while (true) {
        const Status status = status_;
        lock.unlock();
        const PublishedBuild& build = *status.build;
        const Shown shown = show(chosen_subject(build, subject), status.build);
        const std::string revision =
            fmt::format("{}.{}.{}.{:d}", started_ns_, build.report->number, shown.number, status.building);
        if (revision != after || status.closed || std::chrono::steady_clock::now() >= deadline) {
            return {.revision = revision,
                    .project = std::string(name_of(root_)),
                    .building = status.building,
                    .subjects = build.subjects,
                    .subject = shown.subject,
                    .scene = shown.loaded->json,
                    .problems = placed_problems(build, shown.subject, *shown.loaded),
                    .build = build.log};
        }
        lock.lock();
        status_changed_.wait_for(lock, stamp_interval, [&] { return status_ != status; });
    }
}

std::optional<Bytes> LiveSite::blob(const viewer::BlobName& name) {
    const std::lock_guard lock(shown_mutex_);
    for (const Shown& shown : shown_) {
        if (std::optional<Bytes> bytes = shown.loaded->blobs.get(name)) return bytes;
    }
    return std::nullopt;
}

std::shared_ptr<const viewer::Scene> LiveSite::scene(const std::string& subject) {
    const std::lock_guard lock(shown_mutex_);
    const auto shown = std::ranges::find(shown_, subject, &Shown::subject);
    if (shown == shown_.end()) return nullptr;
    return {shown->loaded, &shown->loaded->scene};
}

}  // namespace difbuild
