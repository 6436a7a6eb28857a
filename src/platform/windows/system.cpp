#include <cxxabi.h>
#include <fcntl.h>
#include <io.h>

#include <atomic>
#include <cstdio>

#include "base/diagnostics/diagnostic.h"
#include "base/text/paths.h"
#include "platform/windows/names.h"
#include "platform/windows/parts.h"
#include "platform/windows/win32.h"

namespace difbuild::win32 {
namespace {

// The console's handler can reach nothing else.
std::atomic<bool> interrupt_seen;

BOOL WINAPI hear_interrupt(DWORD event) {
    const bool is_first = !interrupt_seen.exchange(true);
    // A window that is closed ends the process as soon as this returns, so leave it time to save its state.
    if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(4000);
    return is_first;
}

// Runs before anything else in the program.
[[gnu::constructor(101)]] void prepare_runtime() {
    // mingw frees a thread's variables before it runs their destructors, unless a destructor was registered
    // before the first of them was used.
    abi::__cxa_thread_atexit([](void*) {}, nullptr, nullptr);
    // Lines end as they do on Linux, however they are printed.
    for (std::FILE* file : {stdout, stderr}) _setmode(_fileno(file), _O_BINARY);
}

// Standard output or standard error.
struct Outlet {
    explicit Outlet(DWORD which) : handle(GetStdHandle(which)) {
        DWORD mode = 0;
        is_console = GetConsoleMode(handle, &mode);
        takes_escapes = is_console && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }

    HANDLE handle;
    bool is_console;
    bool takes_escapes;
};

class WindowsSystem : public System, Clock, Processes, Terminal {
public:
    std::unique_ptr<Disk> open_disk(const std::string& folder) override { return win32::open_disk(folder); }
    std::unique_ptr<Watcher> make_watcher(const std::string& folder, Watcher::Listener listener) override {
        return win32::make_watcher(folder, std::move(listener));
    }
    Clock& clock() override { return *this; }
    Processes& processes() override { return *this; }
    Terminal& terminal() override { return *this; }

    std::string current_folder() const override {
        const std::string folder = normal_path(
            narrow(filled_by([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); })));
        if (folder.empty()) throw Error("cannot find this folder: " + error_text(GetLastError()), ".");
        return real_path(folder);
    }

    std::string program_path() const override {
        // This one gives the buffer's size if that is too small, so it is asked once, with room for any path.
        std::wstring path(std::size_t{1} << 15, L'\0');
        path.resize(GetModuleFileNameW(nullptr, path.data(), static_cast<DWORD>(path.size())));
        return normal_path(narrow(path));
    }

    std::string variable(const char* name) const override { return win32::variable(name); }

    void catch_interrupts() override { SetConsoleCtrlHandler(hear_interrupt, TRUE); }
    bool interrupted() const override { return interrupt_seen; }

private:
    std::int64_t now() const override { return win32::now(); }

    ProcessResult run(const ProcessRequest& request, const std::function<bool()>& cancelled) override {
        return run_process(request, cancelled);
    }

    const Outlet& outlet(Stream stream) const { return stream == Stream::output ? output_ : error_; }

    void write(Stream stream, std::string_view text) override {
        std::fflush(stream == Stream::output ? stdout : stderr);
        DWORD written = 0;
        if (outlet(stream).is_console) {
            const std::wstring letters = wide(text);
            WriteConsoleW(outlet(stream).handle, letters.data(), letters.size(), &written, nullptr);
        } else {
            WriteFile(outlet(stream).handle, text.data(), text.size(), &written, nullptr);
        }
    }

    int columns(Stream stream) const override {
        CONSOLE_SCREEN_BUFFER_INFO screen{};
        if (!outlet(stream).takes_escapes || !GetConsoleScreenBufferInfo(outlet(stream).handle, &screen))
            return 0;
        return screen.srWindow.Right - screen.srWindow.Left + 1;
    }

    Outlet output_{STD_OUTPUT_HANDLE};
    Outlet error_{STD_ERROR_HANDLE};
};

}  // namespace

std::string variable(const char* name) {
    return narrow(filled_by(
        [&](wchar_t* text, DWORD size) { return GetEnvironmentVariableW(wide(name).c_str(), text, size); }));
}

std::string temporary_folder() {
    return normal_path(narrow(filled_by([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); })));
}

std::int64_t now() {
    FILETIME time{};
    GetSystemTimePreciseAsFileTime(&time);
    return nanoseconds_since_1970(std::uint64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime);
}

}  // namespace difbuild::win32

difbuild::System& difbuild::native_system() {
    static win32::WindowsSystem system;
    return system;
}
