// The user's desktop: being started from it, by a double click or by dropped files, and opening its browser.
#pragma once

#include <span>
#include <string>

namespace difbuild {

// Whether the program has a window that will close with it, and no argument but absolute paths. That is never
// so on Linux, in a terminal or in a batch file, nor when an editor reads the output or passes a flag.
bool started_from_desktop(std::span<const std::string> arguments);

// Leaves the messages on the screen until Enter is pressed.
void keep_window_open();

// Does not wait for the browser. Returns false if the system has no way to start one.
bool open_in_browser(const std::string& address);

}  // namespace difbuild
