#include <dirent.h>
#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <filesystem>
#include <utility>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "platform/posix/posix.h"

namespace difbuild::posix {
namespace {

namespace fs = std::filesystem;

constexpr off_t slow_to_free = 256 << 10;

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }
    int get() const { return number_; }
    // The error, or 0. A network share may tell only now that the bytes did not arrive.
    int close() { return number_ >= 0 && ::close(std::exchange(number_, -1)) != 0 ? errno : 0; }

private:
    int number_;
};

struct Flock : FolderLock {
    explicit Flock(int number) : folder(number) {}
    // Closing is not enough while a child that is being started still shares the descriptor.
    ~Flock() override { ::flock(folder.get(), LOCK_UN); }
    Descriptor folder;
};

Error failure(std::string_view action, const std::string& path, int code) {
    return Error(fmt::format("cannot {}: {}", action, std::generic_category().message(code)),
                 path.empty() ? "." : path);
}

const char* or_dot(const std::string& path) {
    return path.empty() ? "." : path.c_str();
}

// Wraps around for dates centuries away, which still tells them apart.
std::int64_t nanoseconds(const timespec& time) {
    return static_cast<std::int64_t>(static_cast<std::uint64_t>(time.tv_sec) * 1'000'000'000 + time.tv_nsec);
}

FileKind kind_of(DIR* folder, const dirent& entry) {
    if (entry.d_type == DT_REG) return FileKind::file;
    if (entry.d_type == DT_DIR) return FileKind::folder;
    struct stat status {};
    if (::fstatat(::dirfd(folder), entry.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) return FileKind::none;
    if (!S_ISLNK(status.st_mode)) {
        return S_ISDIR(status.st_mode)   ? FileKind::folder
               : S_ISREG(status.st_mode) ? FileKind::file
                                         : FileKind::none;
    }
    // A link that leads nowhere counts as a file: the folder's stamp would not tell when it is mended.
    const bool to_folder =
        ::fstatat(::dirfd(folder), entry.d_name, &status, 0) == 0 && S_ISDIR(status.st_mode);
    return to_folder ? FileKind::linked_folder : FileKind::file;
}

// Returns the error, or 0.
int write_all(int file, ByteView bytes) {
    while (!bytes.empty()) {
        const ssize_t put = ::write(file, bytes.data(), bytes.size());
        if (put < 0 && errno != EINTR) return errno;
        if (put > 0) bytes.remove_prefix(put);
    }
    return 0;
}

std::string machine_name() {
    utsname names{};
    ::uname(&names);
    return names.nodename;
}

// Paths are resolved from an open folder, which spares the system walking down to it for every stamp.
class PosixDisk : public Disk {
public:
    explicit PosixDisk(const std::string& folder)
        : path_(folder), base_(::open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)) {}
    ~PosixDisk() override { hold_replaced(-1); }

    Stamp stamp(const std::string& path) const override {
        struct stat status {};
        if (::fstatat(base_.get(), or_dot(path), &status, 0) != 0) return {};
        return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim), status.st_ino,
                S_ISDIR(status.st_mode)};
    }

    Bytes read(const std::string& path) const override {
        struct stat status {};
        const Descriptor file(open(path, O_RDONLY));
        check_readable(file, path, status);
        if (static_cast<std::uint64_t>(status.st_size) > max_file_size) {
            throw Error(fmt::format("the file is over the limit of {} MiB; split it", max_file_size >> 20),
                        path);
        }
        Bytes bytes(status.st_size, '\0');
        std::size_t size = 0;
        while (size < bytes.size()) {
            const ssize_t got = ::read(file.get(), bytes.data() + size, bytes.size() - size);
            if (got == 0) break;
            if (got < 0 && errno != EINTR) throw failure("read this file", path, errno);
            if (got > 0) size += got;
        }
        bytes.resize(size);
        return bytes;
    }

    void list(const std::string& folder,
              const std::function<void(std::string_view, FileKind)>& visit) const override {
        const int opened = open(folder, O_RDONLY | O_DIRECTORY);
        const std::unique_ptr<DIR, int (*)(DIR*)> stream(opened < 0 ? nullptr : ::fdopendir(opened),
                                                         ::closedir);
        while (stream) {
            errno = 0;
            const dirent* entry = ::readdir(stream.get());
            if (entry == nullptr && errno == 0) return;
            if (entry == nullptr) break;
            const std::string_view name = entry->d_name;
            if (name == "." || name == "..") continue;
            if (const FileKind kind = kind_of(stream.get(), *entry); kind != FileKind::none)
                visit(name, kind);
        }
        throw failure("list this folder", folder, errno);
    }

    std::string real_path(const std::string& path) const override {
        std::error_code code;
        const fs::path real = fs::weakly_canonical(fs::path(path_) / path, code);
        if (code) throw failure("follow this path", path, code.value());
        return normal_path(real.generic_string());
    }

    bool is_read_only(const std::string& path) const override {
        struct stat status {};
        return ::fstatat(base_.get(), or_dot(path), &status, 0) == 0 &&
               (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0;
    }

    bool is_being_written(const std::string& path) const override { return try_lease(path) == EAGAIN; }
    bool is_closed(const std::string& path) const override { return try_lease(path) == 0; }

    void write_pieces(const std::string& path, const Pieces& pieces) override {
        hold_replaced(-1);
        replace(path, [&](int file) {
            // The new file is as private as the one that it replaces.
            struct stat old {};
            if (::fstatat(base_.get(), path.c_str(), &old, 0) == 0 && S_ISREG(old.st_mode)) {
                ::fchmod(file, old.st_mode & ACCESSPERMS);
                if (old.st_size >= slow_to_free) hold_replaced(open(path, O_PATH));
            }
            int error = 0;
            pieces([&](ByteView bytes) { error = error != 0 ? error : write_all(file, bytes); });
            return error;
        });
    }

    void copy(const std::string& from, const std::string& to) override {
        struct stat status {};
        const Descriptor source(open(from, O_RDONLY));
        check_readable(source, from, status);
        replace(to, [&](int file) {
            ::fchmod(file, status.st_mode & ACCESSPERMS);  // Not every file system has permissions.
            Bytes buffer(std::size_t{1} << 16, '\0');
            for (ssize_t got = 0; (got = ::read(source.get(), buffer.data(), buffer.size())) != 0;) {
                if (got < 0) return errno;
                if (const int error = write_all(file, ByteView(buffer).substr(0, got)); error != 0)
                    return error;
            }
            ::futimens(file, std::array{status.st_atim, status.st_mtim}.data());
            return ::fsync(file) != 0 && errno != EINVAL ? errno : 0;
        });
    }

    void move(const std::string& from, const std::string& to) override {
        if (const int error = create_folders(std::string(folder_of(to))); error != 0)
            throw failure("write this file", to, error);
        if (::renameat(base_.get(), from.c_str(), base_.get(), to.c_str()) == 0) return;
        if (errno != EXDEV) throw failure("write this file", to, errno);
        copy(from, to);
        remove_file(from);
    }

    void append(const std::string& path, ByteView bytes) override {
        Descriptor file(open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW));
        int error = file.get() < 0 ? errno : write_all(file.get(), bytes);
        if (error == 0) error = file.close();
        if (error != 0) throw failure("write this file", path, error);
    }

    void touch(const std::string& path) override { ::utimensat(base_.get(), path.c_str(), nullptr, 0); }

    void make_folders(const std::string& folder) override {
        if (const int error = create_folders(folder); error != 0)
            throw failure("create this folder", folder, error);
    }

    bool remove_file(const std::string& path) override {
        return ::unlinkat(base_.get(), path.c_str(), 0) == 0 || errno == ENOENT;
    }

    bool remove_empty_folder(const std::string& path) override {
        return ::unlinkat(base_.get(), path.c_str(), AT_REMOVEDIR) == 0;
    }

    void remove_tree(const std::string& path) override {
        std::error_code ignored;
        fs::remove_all(fs::path(path_) / path, ignored);
    }

    std::unique_ptr<FolderLock> try_lock(const std::string& folder, bool exclusive) override {
        auto lock = std::make_unique<Flock>(open(folder, O_RDONLY | O_DIRECTORY));
        if (lock->folder.get() < 0) throw failure("open this folder", folder, errno);
        // Any other failure means a file system without locks, where building unguarded beats not building.
        const bool taken = ::flock(lock->folder.get(), (exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB) != 0 &&
                           errno == EWOULDBLOCK;
        return taken ? nullptr : std::move(lock);
    }

    bool is_abandoned_temporary(std::string_view name) const override {
        const std::int64_t writer = writer_of_temporary(name, machine_name());
        return writer > 0 && ::kill(static_cast<pid_t>(writer), 0) != 0 && errno == ESRCH;
    }

    std::string temporary_folder() const override {
        std::error_code code;
        const fs::path folder = fs::temp_directory_path(code);
        if (code) throw failure("find the folder for temporary files", "TMPDIR", code.value());
        return folder.generic_string();
    }

private:
    // Non-blocking, or a named pipe with a map's name would hang the build.
    int open(const std::string& path, int flags) const {
        return ::openat(base_.get(), or_dot(path), flags | O_CLOEXEC | O_NONBLOCK, 0666);
    }

    // To free a large file takes longer than to write the one that replaces it, and would be part of the
    // renaming. While we hold a descriptor, it is put off: until the next write, or the end of this object.
    void hold_replaced(int descriptor) { const Descriptor released(replaced_.exchange(descriptor)); }

    // Returns the error, or 0. A read lease is refused with EAGAIN while there is a writer.
    int try_lease(const std::string& path) const {
        const Descriptor file(open(path, O_RDONLY));
        if (file.get() < 0) return EBADF;
        // A writer who comes while we hold it sends us a signal, so choose one that does nothing.
        ::fcntl(file.get(), F_SETSIG, SIGURG);
        const int error = ::fcntl(file.get(), F_SETLEASE, F_RDLCK) != 0 ? errno : 0;
        ::fcntl(file.get(), F_SETLEASE, F_UNLCK);
        return error;
    }

    static void check_readable(const Descriptor& file, const std::string& path, struct stat& status) {
        if (file.get() < 0 || ::fstat(file.get(), &status) != 0) throw failure("read this file", path, errno);
        if (!S_ISREG(status.st_mode)) throw Error("this is not a regular file; name a file instead", path);
    }

    // Returns the error, or 0.
    int create_folders(const std::string& folder) const {
        if (name_of(folder).empty() || stamp(folder).is_folder) return 0;
        if (const int error = create_folders(std::string(folder_of(folder))); error != 0) return error;
        if (::mkdirat(base_.get(), folder.c_str(), 0777) == 0) return 0;
        if (errno != EEXIST) return errno;
        return stamp(folder).is_folder ? 0 : ENOTDIR;
    }

    // `fill` writes the new file, and returns the error or 0.
    void replace(const std::string& path, const std::function<int(int)>& fill) {
        const std::string folder(folder_of(path));
        if (const int error = create_folders(folder); error != 0)
            throw failure("write this file", path, error);
        const std::string temporary = join_path(folder, temporary_name(machine_name(), ::getpid()));
        Descriptor file(open(temporary, O_WRONLY | O_CREAT | O_EXCL));
        int error = file.get() < 0 ? errno : fill(file.get());
        if (error == 0) error = file.close();
        if (error == 0 && ::renameat(base_.get(), temporary.c_str(), base_.get(), path.c_str()) != 0)
            error = errno;
        if (error == 0) return;
        remove_file(temporary);
        throw failure("write this file", path, error);
    }

    std::string path_;
    Descriptor base_;
    std::atomic<int> replaced_ = -1;
};

}  // namespace

std::unique_ptr<Disk> open_disk(const std::string& folder) {
    return std::make_unique<PosixDisk>(folder);
}

}  // namespace difbuild::posix
