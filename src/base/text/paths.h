// Paths as text, with '/'. Nothing here touches the disk. The folder "" is a project's root.
#pragma once

#include <string>
#include <string_view>

namespace difbuild {

#ifdef _WIN32
constexpr bool on_windows = true;
#else
constexpr bool on_windows = false;
#endif

// How an absolute path starts: "/", and on Windows also "C:/" or "//server/share/". Empty for a relative one.
std::string_view root_of(std::string_view path);
inline bool is_absolute(std::string_view path) {
    return !root_of(path).empty();
}
// Whether no folder lies above it: it is a root, or "".
inline bool is_top(std::string_view folder) {
    return folder == root_of(folder);
}

// Of "a/b.v2.map" these are "a", "b.v2.map", "b.v2" and ".map". The folder of "b" is "", and of "/b" is "/".
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view stem_of(std::string_view path);
std::string_view extension_of(std::string_view path);

// Either may be empty.
std::string join_path(std::string_view folder, std::string_view name);
// Backslashes turned, "." and empty names dropped, and ".." resolved wherever a name stands before it. On
// Windows a drive's letter becomes a capital, and the prefix for long paths is dropped.
std::string normal_path(std::string_view path);
// Whether a normal path is absolute, has a drive letter or starts with "..".
bool leaves_root(std::string_view path);
// Whether the path is `folder` or lies below it.
bool is_within(std::string_view path, std::string_view folder);

// * and ? within a name, ** for any number of folders, case ignored.
bool matches_pattern(std::string_view pattern, std::string_view path);
bool matches_name(std::string_view pattern, std::string_view name);
bool has_wildcard(std::string_view pattern);

}  // namespace difbuild
