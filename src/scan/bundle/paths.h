// Where files go in a bundle, so that the game's own search finds them.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace difbuild::scan {

// For the games that search upward from the .dif: the image's own folder if all its users look there, and
// otherwise the deepest one that they share. They never look in the root, so users under different top
// folders need a copy each.
std::vector<std::string> shared_folders(const std::set<std::string>& users, std::string_view image);

// A Tribes 2 interior stays in its mod's `interiors`, or else moves to that of `base`.
std::string tribes2_interior_path(std::string_view path);
// A .vl2 holds paths from the mod folder down.
std::string path_in_archive(std::string_view path);

// Whether it unpacks, on any system, to just this path below the folder that it is unpacked in.
bool unpacks_safely(std::string_view path);

}  // namespace difbuild::scan
