#include "project/live/change_monitor.h"

#include <thread>
#include <utility>

#include "base/text/paths.h"

namespace difbuild {
namespace {

using namespace std::chrono_literals;

// The steps of one save follow each other within a few milliseconds. Many events are a branch switch or a
// copy, which pauses for longer.
constexpr auto quiet_after_save = 12ms;
constexpr auto quiet_after_burst = 150ms;
// No event tells when a file is closed.
constexpr auto close_check = 250us;
constexpr std::size_t burst = 100;
constexpr auto longest_settling = 3s;
// A file that is held open for longer is a log, not a save.
constexpr auto longest_save = 5s;
// Or an input that never stands still would keep every build from finishing.
constexpr int most_outdated_in_a_row = 8;
// The system's queue of events may have overflowed with a change that matters behind these.
constexpr std::size_t most_ignored = 1000;
constexpr auto interrupt_check = 100ms;

// Looking takes at most this share of the time.
struct Pace {
    std::chrono::milliseconds shortest;
    int share;
};
constexpr Pace polling{200ms, 10};
constexpr Pace beside_events{2s, 1000};

}  // namespace

ChangeMonitor::ChangeMonitor(System& system, std::string root, bool poll)
    : system_(system), root_(std::move(root)), poll_(poll) {
    if (!poll)
        watcher_ = system.make_watcher(
            root_, [this](const std::string& path, bool renamed) { on_event(path, renamed); });
}

void ChangeMonitor::wait_for_writer(const Disk& disk, const std::string& path, bool during_build) {
    const auto deadline = Timer::now() + longest_save;
    while (disk.is_being_written(path) && !system_.interrupted() && !(during_build && outdated_) &&
           Timer::now() < deadline) {
        const std::chrono::nanoseconds idle(system_.clock().now() - disk.stamp(path).changed);
        if (idle > longest_save) return;
        std::this_thread::sleep_for(2ms);
    }
}

void ChangeMonitor::on_event(const std::string& path, bool renamed) {
    if (is_temporary_name(name_of(path))) return;
    const std::lock_guard lock(mutex_);
    const auto file = files_.find(path);
    if (file == files_.end() && !renamed && ++ignored_ % most_ignored != 0) return;
    const bool is_input = file != files_.end() && !file->second;
    if (is_input && building_ && outdated_in_a_row_ < most_outdated_in_a_row && !is_late_event(path))
        outdated_ = true;
    if (is_input) touched_.insert(path);
    ++events_;
    last_event_ = Timer::now();
    event_arrived_.notify_one();
}

// The last events of a complete save may arrive after its build has begun.
bool ChangeMonitor::is_late_event(const std::string& path) const {
    return path == complete_save_.first && disk_->stamp(path) == complete_save_.second;
}

void ChangeMonitor::begin_build() {
    const std::lock_guard lock(mutex_);
    outdated_in_a_row_ = outdated_.exchange(false) ? outdated_in_a_row_ + 1 : 0;
    building_ = true;
    touched_.clear();
    disk_ = system_.open_disk(root_);
}

void ChangeMonitor::relying_on(const std::string& path) {
    {
        const std::lock_guard lock(mutex_);
        if (!files_.try_emplace(path, false).second) return;
    }
    wait_for_writer(*disk_, path, true);
}

void ChangeMonitor::sleep_until_event(Timer::time_point deadline) {
    std::unique_lock lock(mutex_);
    while (events_ == 0 && !system_.interrupted() && Timer::now() < deadline) {
        event_arrived_.wait_until(lock, std::min(deadline, Timer::now() + interrupt_check));
    }
}

void ChangeMonitor::settle() {
    const Timer::time_point deadline = Timer::now() + longest_settling;
    const std::unique_ptr<Disk> disk = system_.open_disk(root_);
    std::unique_lock lock(mutex_);
    while (!system_.interrupted()) {
        const auto quiet_at =
            std::min(deadline, last_event_ + (events_ > burst ? quiet_after_burst : quiet_after_save));
        if (Timer::now() >= quiet_at) break;
        if (touched_.size() != 1) {
            event_arrived_.wait_until(lock, quiet_at);
            continue;
        }
        const std::string& path = *touched_.begin();
        const Stamp stamp = disk->stamp(path);
        if (stamp.size > 0 && disk->is_closed(path) && disk->stamp(path) == stamp) {
            complete_save_ = {path, stamp};
            break;
        }
        event_arrived_.wait_for(lock, close_check);
    }
    events_ = 0;
}

void ChangeMonitor::wait(Snapshot snapshot, const std::function<void(const Diagnostic&)>& warn) {
    {
        const std::lock_guard lock(mutex_);
        building_ = false;
        disk_.reset();
        if (!outdated_) files_.clear();
        files_.merge(snapshot.files());
    }
    const std::set<std::string> folders = snapshot.folders();
    while (!system_.interrupted()) {
        settle();
        if (watcher_ && watcher_->watch(folders) == Watcher::Coverage::partial &&
            !std::exchange(poll_, true)) {
            warn({Severity::warning, on_windows
                                         ? "this disk does not tell of changes, so its folders are polled"
                                         : "the system will not watch this many folders, so they are polled; "
                                           "raise fs.inotify.max_user_watches"});
        }
        const Timer::time_point start = Timer::now();
        const std::unique_ptr<Disk> disk = system_.open_disk(root_);
        const std::vector<std::string> changed = snapshot.changes(*disk, system_.clock());
        const Timer::duration cost = Timer::now() - start;
        for (const std::string& path : changed) wait_for_writer(*disk, path, false);
        {
            const std::lock_guard lock(mutex_);
            if (changed.empty() && events_ == 0) touched_.clear();
            touched_.insert(changed.begin(), changed.end());
        }
        if (!changed.empty() || outdated_) return settle();
        // No event will tell when a root that has gone comes back.
        const Pace pace = poll_ || !disk->stamp("").exists() ? polling : beside_events;
        sleep_until_event(Timer::now() + std::max<Timer::duration>(pace.shortest, cost * pace.share));
    }
}

}  // namespace difbuild
