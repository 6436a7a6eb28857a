#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <csignal>
#include <cstdio>
#include <filesystem>

#include "base/diagnostics/diagnostic.h"
#include "platform/posix/posix.h"
#include "platform/posix/uv_watcher.h"

namespace difbuild {
namespace {

// A signal's handler can reach nothing else.
std::atomic<bool> interrupt_seen;

class PosixSystem : public System, Clock, Processes, Terminal {
public:
    std::unique_ptr<Disk> open_disk(const std::string& folder) override { return posix::open_disk(folder); }
    std::unique_ptr<Watcher> make_watcher(const std::string& folder, Watcher::Listener listener) override {
        return make_uv_watcher(folder, std::move(listener));
    }
    Clock& clock() override { return *this; }
    Processes& processes() override { return *this; }
    Terminal& terminal() override { return *this; }

    std::string current_folder() const override {
        std::error_code code;
        const std::filesystem::path path = std::filesystem::current_path(code);
        if (code) throw Error("cannot find this folder: " + code.message(), ".");
        return path.generic_string();
    }

    std::string program_path() const override {
        std::error_code ignored;
        return std::filesystem::read_symlink("/proc/self/exe", ignored).generic_string();
    }

    std::string variable(const char* name) const override {
        const char* value = std::getenv(name);
        return value != nullptr ? value : "";
    }

    void catch_interrupts() override {
        struct sigaction action {};
        action.sa_handler = [](int) { interrupt_seen = true; };
        action.sa_flags = SA_RESETHAND | SA_RESTART;
        for (const int signal : {SIGINT, SIGTERM}) ::sigaction(signal, &action, nullptr);
        // A terminal that is closed must end a rule's command too, unless we run under nohup.
        if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN) ::sigaction(SIGHUP, &action, nullptr);
        // A write past a quota then fails like any other.
        std::signal(SIGXFSZ, SIG_IGN);
    }

    bool interrupted() const override { return interrupt_seen; }

private:
    std::int64_t now() const override {
        return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
    }

    ProcessResult run(const ProcessRequest& request, const std::function<bool()>& cancelled) override {
        return posix::run_process(request, cancelled);
    }

    void write(Stream stream, std::string_view text) override {
        std::FILE* file = stream == Stream::output ? stdout : stderr;
        std::fwrite(text.data(), 1, text.size(), file);
        std::fflush(file);
    }

    int columns(Stream stream) const override {
        winsize size{};
        if (::ioctl(stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO, TIOCGWINSZ, &size) != 0)
            return 0;
        return size.ws_col > 0 ? size.ws_col : 80;
    }
};

}  // namespace

System& native_system() {
    static PosixSystem system;
    return system;
}

}  // namespace difbuild
