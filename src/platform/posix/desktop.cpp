#include "platform/desktop.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>
#include <array>

namespace difbuild {

// Linux's desktops open no window for a program that is dropped on or clicked.
bool started_from_desktop(std::span<const std::string> /*arguments*/) {
    return false;
}

void keep_window_open() {}

// A browser that this starts must neither write into our output nor end at our Ctrl-C.
bool open_in_browser(const std::string& address) {
    posix_spawn_file_actions_t streams{};
    posix_spawn_file_actions_init(&streams);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_t attributes{};
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    std::string program = "xdg-open", argument = address;
    const std::array<char*, 3> arguments{program.data(), argument.data(), nullptr};
    const int failure =
        posix_spawnp(nullptr, program.c_str(), &streams, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return failure == 0;
}

}  // namespace difbuild
