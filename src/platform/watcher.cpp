#include "platform/watcher.h"

#include <future>
#include <map>
#include <thread>
#include <utility>

#include "base/text/paths.h"
#include "platform/event_loop.h"

namespace difbuild {

class Watcher::Loop {
public:
    explicit Loop(Listener listener) : listener_(std::move(listener)) {
        wake_.data = this;
        uv_async_init(loop_.get(), &wake_,
                      [](uv_async_t* wake) { static_cast<Loop*>(wake->data)->do_task(); });
        thread_ = std::thread([this] { uv_run(loop_.get(), UV_RUN_DEFAULT); });
    }
    Loop(const Loop&) = delete;
    Loop& operator=(const Loop&) = delete;
    ~Loop() {
        on_thread([this] {
            watch({});
            uv_stop(loop_.get());
        });
        thread_.join();
    }

    // libuv's handles belong to the thread that runs their loop.
    void on_thread(const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        task_ = std::packaged_task<void()>(work);
        const std::future<void> done = task_.get_future();
        lock.unlock();
        uv_async_send(&wake_);
        done.wait();
    }

    Coverage watch(const std::set<std::string>& folders) {
        std::erase_if(watches_, [&](const auto& watch) {
            return watch.second->lost || !folders.contains(watch.first);
        });
        Coverage coverage = Coverage::whole;
        for (const std::string& folder : folders) {
            if (watches_.contains(folder)) continue;
            Handle watch(new Watch{.owner = this, .folder = folder});
            uv_fs_event_init(loop_.get(), &watch->event);
            watch->event.data = watch.get();
            const int code =
                uv_fs_event_start(&watch->event, on_event, folder.empty() ? "." : folder.c_str(), 0);
            if (code == 0) watches_.emplace(folder, std::move(watch));
            if (code == UV_ENOSPC || code == UV_EMFILE || code == UV_ENOMEM) coverage = Coverage::partial;
        }
        return coverage;
    }

private:
    struct Watch {
        uv_fs_event_t event{};
        Loop* owner = nullptr;
        std::string folder;
        bool lost = false;  // Its path may now be another folder's.
    };
    struct Close {
        void operator()(Watch* watch) const {
            uv_close(reinterpret_cast<uv_handle_t*>(&watch->event),
                     [](uv_handle_t* handle) { delete static_cast<Watch*>(handle->data); });
        }
    };
    using Handle = std::unique_ptr<Watch, Close>;

    static void on_event(uv_fs_event_t* event, const char* name, int kinds, int) {
        const Watch& watch = *static_cast<Watch*>(event->data);
        const std::string path = join_path(watch.folder, name != nullptr ? name : "");
        const bool renamed = (kinds & UV_RENAME) != 0;
        auto& watches = watch.owner->watches_;
        for (auto inner = watches.lower_bound(path);
             renamed && inner != watches.end() && inner->first.starts_with(path); ++inner) {
            if (is_within(inner->first, path)) inner->second->lost = true;
        }
        watch.owner->listener_(path, renamed);
    }

    void do_task() {
        const std::lock_guard lock(mutex_);
        if (task_.valid()) std::exchange(task_, {})();
    }

    Listener listener_;
    uv_async_t wake_{};
    EventLoop loop_;
    std::map<std::string, Handle> watches_;
    std::mutex mutex_;
    std::packaged_task<void()> task_;
    std::thread thread_;
};

Watcher::Watcher(Listener listener) : loop_(std::make_unique<Loop>(std::move(listener))) {}

Watcher::~Watcher() = default;

Watcher::Coverage Watcher::watch(const std::set<std::string>& folders) {
    Coverage coverage = Coverage::whole;
    loop_->on_thread([&] { coverage = loop_->watch(folders); });
    return coverage;
}

}  // namespace difbuild
