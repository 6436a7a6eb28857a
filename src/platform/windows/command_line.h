// Windows hands a program one line of text, which the program itself cuts into arguments.
#pragma once

#include <string>
#include <vector>

namespace difbuild::win32 {

// A line that Microsoft's C library, and whatever follows its rules, cuts into exactly these words.
std::string command_line(const std::vector<std::string>& words);

// The line on which cmd.exe runs the batch file that the first word names. No quoting is safe there, since
// the file may take the quotes off again, so this throws Error for a word that could be run or expanded.
std::string batch_command_line(const std::vector<std::string>& words);

// Our variables, with these NAME=VALUE pairs in place of those of their names.
std::wstring environment_block(const std::vector<std::string>& added);

}  // namespace difbuild::win32
