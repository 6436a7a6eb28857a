// From our paths to Windows' own.
#pragma once

#include <optional>
#include <string>

namespace difbuild::win32 {

// The normal path of `path` as seen from an absolute folder. One that starts with '/' is on that folder's
// drive.
std::string absolute(std::string_view folder, std::string_view path);
// A normal, absolute path with backslashes.
std::wstring plain(std::string_view path);
// The same with the prefix that lifts the limit of 260 characters, and keeps Windows from altering names.
std::wstring extended(std::string_view path);

// A normal, absolute path in the disk's own spelling, with links resolved. A mapped drive keeps its letter.
std::string real_path(std::string_view path);

// Why other programs could not use a file of this path, with the remedy.
std::optional<std::string> objection_to(std::string_view path);

}  // namespace difbuild::win32
