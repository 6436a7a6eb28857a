#include "platform/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <filesystem>
#include <memory>
#include <thread>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t second = 1'000'000'000;
// Linux stamps files from a clock that ticks at least 100 times a second; FAT counts in steps of two seconds.
constexpr std::int64_t fine_tick = second / 50;
constexpr std::int64_t coarse_tick = 2 * second;
constexpr std::string_view temporary_prefix = ".difbuild-";

std::atomic<bool> interrupt_seen;

const char* or_current(const std::string& folder) {
    return folder.empty() ? "." : folder.c_str();
}

// Wraps around for dates centuries away, which still tells them apart.
std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * second + time.tv_nsec);
}

Error folder_error(const std::string& action, const std::string& folder, int code) {
    return Error("cannot " + action + " this folder: " + std::generic_category().message(code), folder);
}

FileKind kind_of(DIR* folder, const dirent& entry) {
    if (entry.d_type == DT_REG) return FileKind::file;
    if (entry.d_type == DT_DIR) return FileKind::folder;
    struct stat status {};
    if (::fstatat(::dirfd(folder), entry.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return FileKind::none;
    const bool is_link = S_ISLNK(status.st_mode);
    if (!is_link) {
        return S_ISDIR(status.st_mode)   ? FileKind::folder
               : S_ISREG(status.st_mode) ? FileKind::file
                                         : FileKind::none;
    }
    // A link that leads nowhere counts as a file: the folder's stamp would not tell when it is mended.
    const bool to_folder =
        ::fstatat(::dirfd(folder), entry.d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
    return to_folder ? FileKind::linked_folder : FileKind::file;
}

}  // namespace

std::int64_t nanoseconds_since_1970() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

bool Stamp::is_settled() const {
    const std::int64_t tick = changed % fine_tick == 0 ? coarse_tick : fine_tick;
    return std::max(modified, changed) < nanoseconds_since_1970() - tick;
}

Stamp stamp_of(const std::string& path) {
    struct stat status {};
    if (::stat(or_current(path), &status) != 0) return {};
    return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino,
            S_ISDIR(status.st_mode)};
}

bool is_being_written(const std::string& path) {
    const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return false;
    // A read lease is refused while there is a writer. One who comes while we hold it sends us a signal, so
    // choose one that does nothing.
    ::fcntl(file, F_SETSIG, SIGURG);
    const bool refused = ::fcntl(file, F_SETLEASE, F_RDLCK) != 0 && errno == EAGAIN;
    ::fcntl(file, F_SETLEASE, F_UNLCK);
    ::close(file);
    return refused;
}

bool list_folder(const std::string& folder, const std::function<void(std::string_view, FileKind)>& visit) {
    const std::unique_ptr<DIR, int (*)(DIR*)> stream(::opendir(or_current(folder)), ::closedir);
    if (!stream) return false;
    while (const dirent* entry = ::readdir(stream.get())) {
        const std::string_view name = entry->d_name;
        if (name == "." || name == "..") continue;
        if (const FileKind kind = kind_of(stream.get(), *entry); kind != FileKind::none) visit(name, kind);
    }
    return true;
}

bool is_temporary_name(std::string_view name) {
    return name.starts_with(temporary_prefix) && name.ends_with(".tmp");
}

bool is_abandoned_temporary(std::string_view name) {
    if (!is_temporary_name(name)) return false;
    const auto writer = parse_integer(stem_of(name).substr(temporary_prefix.size()));
    return writer && *writer > 0 && ::kill(static_cast<pid_t>(*writer), 0) != 0 && errno == ESRCH;
}

std::string current_folder() {
    std::error_code code;
    const fs::path path = fs::current_path(code);
    if (code) throw folder_error("find", ".", code.value());
    return path.generic_string();
}

void enter_folder(const std::string& folder) {
    if (::chdir(or_current(folder)) != 0) throw folder_error("enter", folder, errno);
}

void make_folders(const std::string& folder) {
    std::error_code code;
    fs::create_directories(or_current(folder), code);
    if (code) throw folder_error("create", folder, code.value());
}

std::string real_path(const std::string& path) {
    std::error_code code;
    const fs::path real = fs::weakly_canonical(fs::absolute(or_current(path)), code);
    if (code) throw Error("cannot follow this path: " + code.message(), path);
    return normal_path(real.generic_string());
}

bool remove_file(const std::string& path) {
    return ::unlink(path.c_str()) == 0 || errno == ENOENT;
}

bool remove_empty_folder(const std::string& path) {
    return ::rmdir(path.c_str()) == 0;
}

void remove_tree(const std::string& path) {
    std::error_code ignored;
    fs::remove_all(path, ignored);
}

ScratchFolder::ScratchFolder(const std::string& parent) {
    std::error_code ignored;
    const std::string base = parent.empty() ? fs::temp_directory_path(ignored).generic_string() : parent;
    make_folders(base);
    path_ = join_path(base, "difbuild-XXXXXX");
    if (::mkdtemp(path_.data()) == nullptr) throw folder_error("write in", base, errno);
}

FolderLock::FolderLock(const std::string& folder, bool exclusive, const std::function<bool()>& keep_waiting)
    : descriptor_(::open(or_current(folder), O_RDONLY | O_CLOEXEC | O_DIRECTORY)) {
    if (descriptor_ < 0) throw folder_error("open", folder, errno);
    // Any other failure means a file system without locks, where building unguarded beats not building.
    while (::flock(descriptor_, (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (!keep_waiting()) return;
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    held_ = true;
}

FolderLock::~FolderLock() {
    ::flock(descriptor_, LOCK_UN);
    ::close(descriptor_);
}

int terminal_columns() {
    winsize size{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return 0;
    return size.ws_col > 0 ? size.ws_col : 80;
}

bool stdout_is_terminal() {
    return ::isatty(STDOUT_FILENO) != 0;
}

void catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = [](int) { interrupt_seen = true; };
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
    // A write past a quota then fails like any other.
    std::signal(SIGXFSZ, SIG_IGN);
}

bool interrupted() {
    return interrupt_seen;
}

}  // namespace difbuild
