#include "platform/desktop.h"

namespace difbuild {

// Linux's desktops open no window for a program that is dropped on or clicked.
bool started_from_desktop(std::span<const std::string> /*arguments*/) {
    return false;
}

void keep_window_open() {}

}  // namespace difbuild
