#include "platform/posix/uv_watcher.h"

#include <future>
#include <map>
#include <thread>
#include <utility>

#include "base/text/paths.h"
#include "platform/posix/uv_loop.h"

namespace difbuild {

namespace {

class UvWatcher : public Watcher {
public:
    UvWatcher(std::string root, Listener listener) : root_(std::move(root)), listener_(std::move(listener)) {
        wake_.data = this;
        uv_async_init(loop_.get(), &wake_,
                      [](uv_async_t* wake) { static_cast<UvWatcher*>(wake->data)->do_task(); });
        thread_ = std::thread([this] { uv_run(loop_.get(), UV_RUN_DEFAULT); });
    }
    UvWatcher(const UvWatcher&) = delete;
    UvWatcher& operator=(const UvWatcher&) = delete;
    ~UvWatcher() override {
        on_thread([this] {
            watches_.clear();
            uv_stop(loop_.get());
        });
        thread_.join();
    }

    Coverage watch(const std::set<std::string>& folders) override {
        Coverage coverage = Coverage::whole;
        on_thread([&] { coverage = watch_here(folders); });
        return coverage;
    }

private:
    // libuv's handles belong to the thread that runs their loop.
    void on_thread(const std::function<void()>& work) {
        std::unique_lock lock(mutex_);
        task_ = std::packaged_task<void()>(work);
        const std::future<void> done = task_.get_future();
        lock.unlock();
        uv_async_send(&wake_);
        done.wait();
    }

    std::uint64_t inode_of(const std::string& path) {
        uv_fs_t request;
        const bool found = uv_fs_stat(loop_.get(), &request, path.c_str(), nullptr) == 0;
        const std::uint64_t inode = found ? request.statbuf.st_ino : 0;
        uv_fs_req_cleanup(&request);
        return inode;
    }

    Coverage watch_here(const std::set<std::string>& folders) {
        std::erase_if(watches_, [&](const auto& entry) {
            const Watch& watch = *entry.second;
            return watch.lost || !folders.contains(watch.folder) || inode_of(watch.absolute) != watch.inode;
        });
        Coverage coverage = Coverage::whole;
        for (const std::string& folder : folders) {
            if (watches_.contains(folder)) continue;
            Handle watch(new Watch{.owner = this, .folder = folder});
            watch->absolute = folder.starts_with('/') ? folder : join_path(root_, folder);
            watch->inode = inode_of(watch->absolute);
            uv_fs_event_init(loop_.get(), &watch->event);
            watch->event.data = watch.get();
            const int code = uv_fs_event_start(&watch->event, on_event, watch->absolute.c_str(), 0);
            if (code == 0) watches_.emplace(folder, std::move(watch));
            if (code == UV_ENOSPC || code == UV_EMFILE || code == UV_ENOMEM) coverage = Coverage::partial;
        }
        return coverage;
    }

    struct Watch {
        uv_fs_event_t event{};
        UvWatcher* owner = nullptr;
        std::string folder;
        std::string absolute;
        std::uint64_t inode = 0;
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
        Watch& watch = *static_cast<Watch*>(event->data);
        const std::string path = join_path(watch.folder, name != nullptr ? name : "");
        const bool renamed = (kinds & UV_RENAME) != 0;
        // A folder that is itself moved or removed is reported under its own name. A new one may get its
        // inode.
        if (renamed && name_of(path) == name_of(watch.absolute)) watch.lost = true;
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

    std::string root_;
    Listener listener_;
    uv_async_t wake_{};
    EventLoop loop_;
    std::map<std::string, Handle> watches_;
    std::mutex mutex_;
    std::packaged_task<void()> task_;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<Watcher> make_uv_watcher(std::string root, Watcher::Listener listener) {
    return std::make_unique<UvWatcher>(std::move(root), std::move(listener));
}

}  // namespace difbuild
