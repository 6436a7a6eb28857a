// What the system makes of a name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace difbuild {

// The same text for all spellings of one path. Windows ignores case, in every alphabet; Linux does not.
std::string folded_path(std::string_view path);

// The files that a command's first word may stand for, in the order in which they are tried. On Windows it
// may leave out an ending such as .exe.
std::vector<std::string> program_files(const std::string& word);

}  // namespace difbuild
