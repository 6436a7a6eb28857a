#include "platform/desktop.h"

#include <algorithm>

#include "base/text/paths.h"
#include "platform/system.h"
#include "platform/windows/win32.h"

// It needs windows.h before it.
#include <shellapi.h>

namespace difbuild {

bool started_from_desktop(std::span<const std::string> arguments) {
    const auto is_console = [](DWORD stream) {
        DWORD mode = 0;
        return GetConsoleMode(GetStdHandle(stream), &mode) != 0;
    };
    const auto is_whole_path = [](const std::string& word) { return root_of(normal_path(word)).size() > 1; };
    STARTUPINFOW start{};
    GetStartupInfoW(&start);
    const bool hidden = (start.dwFlags & STARTF_USESHOWWINDOW) != 0 && start.wShowWindow == SW_HIDE;
    // A shell that had started us would be on the console too.
    DWORD process = 0;
    return !hidden && std::ranges::all_of(arguments, is_whole_path) && is_console(STD_INPUT_HANDLE) &&
           is_console(STD_OUTPUT_HANDLE) && GetConsoleProcessList(&process, 1) == 1;
}

void keep_window_open() {
    native_system().terminal().write(Terminal::Stream::output, "\nPress Enter to close this window.\n");
    std::array<wchar_t, 256> line{};
    DWORD size = 0;
    ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), line.data(), line.size(), &size, nullptr);
}

bool open_in_browser(const std::string& address) {
    constexpr INT_PTR highest_error = 32;
    const HINSTANCE result = ShellExecuteA(nullptr, "open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
    return reinterpret_cast<INT_PTR>(result) > highest_error;
}

}  // namespace difbuild
