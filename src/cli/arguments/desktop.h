// What difbuild does for someone who uses no terminal.
#pragma once

#include "cli/arguments/command.h"

namespace difbuild {

// Builds the files and folders that were dropped on the program, which are absolute paths. With none, it was
// a double click. Returns the exit status.
int run_from_desktop(System& system, const std::vector<std::string>& dropped);

}  // namespace difbuild
