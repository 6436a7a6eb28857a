#include "support/child.h"

#include <csignal>
#include <stdexcept>

#include "platform/windows/command_line.h"
#include "platform/windows/win32.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

using win32::Handle;
using win32::wide;

struct Pipe {
    Pipe() {
        constexpr DWORD size = 1 << 16;
        HANDLE from = nullptr;
        HANDLE to = nullptr;
        if (!CreatePipe(&from, &to, nullptr, size)) throw std::runtime_error("cannot open a pipe");
        reading = Handle(from);
        writing = Handle(to);
    }

    // Returns whether there was anything, or the pipe has just ended.
    bool take(std::string& text) {
        DWORD size = 0;
        if (!reading) return false;
        if (!PeekNamedPipe(reading.get(), nullptr, 0, nullptr, &size, nullptr)) {
            reading.reset();
            return true;
        }
        if (size == 0) return false;
        std::string more(size, '\0');
        ReadFile(reading.get(), more.data(), size, &size, nullptr);
        text.append(more, 0, size);
        return true;
    }

    Handle reading;
    Handle writing;
};

template <class Function>
Function exported(const wchar_t* library, const char* name) {
    return reinterpret_cast<Function>(
        reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(library), name)));
}

// The stand-ins for Linux's tools come first on the PATH.
std::wstring environment_block(Words added) {
    added.insert(added.begin(), "PATH=" + program_path("tests/linux") + ';' + std::getenv("PATH"));
    // Linux's tools could not reach a temporary folder on drive C.
    added.insert(added.begin(), "TMP=" + linux_path(std::getenv("TMPDIR")));
    return win32::environment_block(added);
}

// Wine gives a program that is started on one of Linux's terminals a console of its own, and shows it there.
// Someone keeps pressing Enter, in case the program waits for that.
Words on_terminal(const Words& words) {
    std::string command = "stty rows 24 cols 80; exec \"$WINE\"";
    for (const std::string& word : words) {
        command += " '";
        for (const char c : word) command += c == '\'' ? R"('\'')" : std::string(1, c);
        command += '\'';
    }
    return {"sh", "-c", R"(while sleep 0.5; do printf '\r'; done | SHELL=/bin/sh script -qec "$0" /dev/null)",
            command};
}

// A program that is not one of Windows' is Linux's.
Words windows_words(Launch launch) {
    if (launch.terminal) launch.words = on_terminal(launch.words);
    if (launch.words.front().ends_with(".exe")) return launch.words;
    Words words{program_path("tests/on_linux"), "env"};
    words.insert(words.end(), launch.environment.begin(), launch.environment.end());
    words.insert(words.end(), launch.words.begin(), launch.words.end());
    return words;
}

}  // namespace

struct Child::Handles {
    Pipe in;
    Pipe out;
    Pipe err;
    Handle process;
};

Child::Child(const Launch& launch) : handles_(std::make_unique<Handles>()) {
    Handles& own = *handles_;
    win32::Attributes attributes;
    STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start}, .lpAttributeList = attributes.get()};
    std::array inherited{own.in.reading.get(), own.out.writing.get(), own.err.writing.get()};
    attributes.hand_on(inherited, start.StartupInfo);
    own.in.writing.reset();
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(nullptr, wide(win32::command_line(windows_words(launch))).data(), nullptr, nullptr,
                        TRUE, EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT,
                        environment_block(launch.environment).data(), wide(launch.folder).c_str(),
                        &start.StartupInfo, &started)) {
        throw std::runtime_error("cannot start " + launch.words.front() + ": " +
                                 win32::error_text(GetLastError()));
    }
    CloseHandle(started.hThread);
    own.process = Handle(started.hProcess);
    own.out.writing.reset();
    own.err.writing.reset();
}

Child::~Child() {
    signal(SIGTERM);
    wait();
}

Child::Heard Child::read(Run& printed, int wait_ms) {
    Handles& own = *handles_;
    for (const ULONGLONG start = GetTickCount64(); own.out.reading || own.err.reading; Sleep(2)) {
        const bool heard = own.out.take(printed.out);
        if (own.err.take(printed.err) || heard) return Heard::something;
        if (GetTickCount64() - start >= static_cast<ULONGLONG>(wait_ms)) return Heard::nothing;
    }
    return Heard::end;
}

int Child::wait() {
    DWORD status = 0;
    WaitForSingleObject(handles_->process.get(), INFINITE);
    GetExitCodeProcess(handles_->process.get(), &status);
    return static_cast<int>(status);
}

void Child::signal(int number) const {
    if (number != SIGINT) {
        TerminateProcess(handles_->process.get(), 128 + number);
        return;
    }
    // As a console does for Ctrl-C, but to this process alone. The argument 0 is CTRL_C_EVENT.
    const auto handle_key = exported<LPTHREAD_START_ROUTINE>(L"kernelbase", "CtrlRoutine");
    const Handle thread(
        CreateRemoteThread(handles_->process.get(), nullptr, 0, handle_key, nullptr, 0, nullptr));
}

void Child::pause(bool paused) const {
    exported<LONG(NTAPI*)(HANDLE)>(L"ntdll",
                                   paused ? "NtSuspendProcess" : "NtResumeProcess")(handles_->process.get());
}

int Child::id() const {
    return static_cast<int>(GetProcessId(handles_->process.get()));
}

}  // namespace difbuild::test
