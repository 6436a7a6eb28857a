#include "platform/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {
namespace {

class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() {
        if (number_ >= 0) ::close(number_);
    }
    int get() const { return number_; }

private:
    int number_;
};

Error failure(std::string_view action, const std::string& path, int code) {
    return Error(fmt::format("cannot {} this file: {}", action, std::generic_category().message(code)), path);
}

}  // namespace

Bytes read_file(const std::string& path) {
    // Non-blocking, or a named pipe with a map's name would hang the build.
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    struct stat status {};
    if (file.get() < 0 || ::fstat(file.get(), &status) != 0) throw failure("read", path, errno);
    if (!S_ISREG(status.st_mode)) throw Error("this is not a regular file; name a file instead", path);
    if (static_cast<std::uint64_t>(status.st_size) > max_file_size) {
        throw Error(fmt::format("the file is over the limit of {} MiB; split it", max_file_size >> 20), path);
    }
    Bytes bytes(status.st_size, '\0');
    std::size_t size = 0;
    while (size < bytes.size()) {
        const ssize_t got = ::read(file.get(), bytes.data() + size, bytes.size() - size);
        if (got == 0) break;
        if (got < 0 && errno != EINTR) throw failure("read", path, errno);
        if (got > 0) size += got;
    }
    bytes.resize(size);
    return bytes;
}

void write_file_atomically(const std::string& path, ByteView bytes) {
    write_pieces_atomically(path, {&bytes, 1});
}

void write_pieces_atomically(const std::string& path, std::span<const ByteView> pieces) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    std::error_code code;
    if (!folder.empty()) std::filesystem::create_directories(folder, code);
    if (code) throw failure("write", path, code.value());

    const std::string temporary = folder / fmt::format(".difbuild-{}.tmp", ::gettid());
    const Descriptor file(
        ::open(temporary.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0666));
    int error = file.get() < 0 ? errno : 0;
    for (ByteView bytes : pieces) {
        while (error == 0 && !bytes.empty()) {
            const ssize_t put = ::write(file.get(), bytes.data(), bytes.size());
            if (put >= 0) bytes.remove_prefix(put);
            if (put < 0 && errno != EINTR) error = errno;
        }
    }
    if (error == 0 && ::rename(temporary.c_str(), path.c_str()) != 0) error = errno;
    if (error != 0) {
        ::unlink(temporary.c_str());
        throw failure("write", path, error);
    }
}

}  // namespace difbuild
