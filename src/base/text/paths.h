// Paths as text, with '/'. Nothing here touches the disk. The folder "" is a project's root.
#pragma once

#include <string>
#include <string_view>

namespace difbuild {

// Of "a/b.v2.map" these are "a", "b.v2.map", "b.v2" and ".map". The folder of "b" is "", and of "/b" is "/".
std::string_view folder_of(std::string_view path);
std::string_view name_of(std::string_view path);
std::string_view stem_of(std::string_view path);
std::string_view extension_of(std::string_view path);

// Either may be empty.
std::string join_path(std::string_view folder, std::string_view name);
// Backslashes turned, "." and empty names dropped, and ".." resolved wherever a name stands before it.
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
