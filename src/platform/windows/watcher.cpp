// An open folder keeps every folder above it from being renamed. So the project is watched whole, through its
// root alone; only what lies outside it, or behind a link, has a watch of its own.
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "platform/windows/names.h"
#include "platform/windows/parts.h"
#include "platform/windows/win32.h"

namespace difbuild::win32 {
namespace {

// Tells a folder from another that has taken its path.
std::uint64_t identity_of(const Handle& folder) {
    BY_HANDLE_FILE_INFORMATION about{};
    if (!folder || !GetFileInformationByHandle(folder.get(), &about)) return 0;
    return std::uint64_t{about.nFileIndexHigh} << 32 | about.nFileIndexLow;
}

bool is_behind_link(const Handle& folder) {
    FILE_BASIC_INFO about{};
    return folder && GetFileInformationByHandleEx(folder.get(), FileBasicInfo, &about, sizeof about) &&
           (about.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0;
}

struct Watch : OVERLAPPED {
    std::string path;
    Handle folder;  // Closed to end the watch, which lives until the system has let go of its buffer.
    std::uint64_t identity = 0;
    std::array<DWORD, 16384> buffer;  // A share takes no larger one.

    bool ask() {
        constexpr DWORD kinds = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                                FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE |
                                FILE_NOTIFY_CHANGE_ATTRIBUTES;
        return ReadDirectoryChangesW(folder.get(), buffer.data(), sizeof buffer, !leaves_root(path), kinds,
                                     nullptr, this, nullptr);
    }
};

class WindowsWatcher : public Watcher {
public:
    WindowsWatcher(std::string root, Listener listener)
        : root_(std::move(root)),
          listener_(std::move(listener)),
          port_(CreateIoCompletionPort(INVALID_HANDLE_VALUE, nullptr, 0, 1)) {
        if (!port_) throw Error("cannot wait for events: " + error_text(GetLastError()));
        thread_ = std::thread([this] { listen(); });
    }

    ~WindowsWatcher() override {
        std::unique_lock lock(mutex_);
        for (const auto& [path, watch] : watches_) watch->folder.reset();
        one_ended_.wait(lock, [&] { return alive_.empty(); });
        lock.unlock();
        PostQueuedCompletionStatus(port_.get(), 0, 0, nullptr);
        thread_.join();
    }

    Coverage watch(const std::set<std::string>& folders) override {
        const std::lock_guard lock(mutex_);
        std::erase_if(watches_, [&](const auto& entry) {
            const auto& [path, watch] = entry;
            const bool wanted = path.empty() || folders.contains(path);
            if (!wanted || watch->identity != identity_of(open(path, FILE_READ_ATTRIBUTES, 0)))
                watch->folder.reset();
            return !watch->folder;
        });
        bool whole = start("");
        std::map<std::string, bool> known;
        for (const std::string& path : folders) {
            bool apart = leaves_root(path);
            if (const auto before = folders_.find(path); before != folders_.end()) {
                apart = before->second;
            } else if (!apart) {
                apart = is_behind_link(open(path, FILE_LIST_DIRECTORY, FILE_FLAG_OPEN_REPARSE_POINT));
            }
            if (apart && !start(path)) whole = false;
            known.emplace_hint(known.end(), path, apart);
        }
        folders_ = std::move(known);
        return whole ? Coverage::whole : Coverage::partial;
    }

private:
    Handle open(const std::string& path, DWORD access, DWORD flags) const {
        return Handle(CreateFileW(extended(absolute(root_, path)).c_str(), access, share_all, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags, nullptr));
    }

    // False if the folder is there, but its disk does not tell of changes.
    bool start(const std::string& path) {
        if (watches_.contains(path)) return true;
        Handle folder = open(path, FILE_LIST_DIRECTORY | FILE_READ_ATTRIBUTES, FILE_FLAG_OVERLAPPED);
        if (!folder) return true;
        auto watch = std::make_unique<Watch>();
        watch->path = path;
        watch->identity = identity_of(folder);
        watch->folder = std::move(folder);
        if (CreateIoCompletionPort(watch->folder.get(), port_.get(), 0, 0) == nullptr || !watch->ask())
            return false;
        watches_[path] = watch.get();
        alive_[watch.get()] = std::move(watch);
        return true;
    }

    using Events = std::vector<std::pair<std::string, bool>>;

    Events events_of(const Watch& watch, DWORD size) const {
        if (size == 0) return {{watch.path, true}};  // There were too many, or the folder has gone.
        Events events;
        for (const auto* at = reinterpret_cast<const char*>(watch.buffer.data());;) {
            const auto& event = *reinterpret_cast<const FILE_NOTIFY_INFORMATION*>(at);
            const std::string name = narrow({event.FileName, event.FileNameLength / sizeof(wchar_t)});
            std::string path = join_path(watch.path, normal_path(name));
            if (folders_.contains(std::string(folder_of(path))))
                events.emplace_back(std::move(path), event.Action != FILE_ACTION_MODIFIED);
            if (event.NextEntryOffset == 0) return events;
            at += event.NextEntryOffset;
        }
    }

    void listen() {
        for (;;) {
            DWORD size = 0;
            ULONG_PTR key = 0;
            OVERLAPPED* answered = nullptr;
            const bool ok = GetQueuedCompletionStatus(port_.get(), &size, &key, &answered, INFINITE) ||
                            GetLastError() == ERROR_NOTIFY_ENUM_DIR;
            if (answered == nullptr) return;
            auto* watch = static_cast<Watch*>(answered);
            std::unique_lock lock(mutex_);
            const Events events = watch->folder ? events_of(*watch, ok ? size : 0) : Events{};
            if (!watch->folder || !ok || !watch->ask()) {
                if (watch->folder) watches_.erase(watch->path);
                alive_.erase(watch);
                one_ended_.notify_one();
            }
            lock.unlock();
            for (const auto& [path, renamed] : events) listener_(path, renamed);
        }
    }

    std::string root_;
    Listener listener_;
    Handle port_;
    std::mutex mutex_;
    std::condition_variable one_ended_;
    std::map<std::string, bool> folders_;  // And whether each needs a watch of its own.
    std::map<std::string, Watch*> watches_;
    std::map<const Watch*, std::unique_ptr<Watch>> alive_;
    std::thread thread_;
};

}  // namespace

std::unique_ptr<Watcher> make_watcher(const std::string& folder, Watcher::Listener listener) {
    return std::make_unique<WindowsWatcher>(folder, std::move(listener));
}

}  // namespace difbuild::win32
