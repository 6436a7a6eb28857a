// name_0.map to name_9.map are the detail levels of name.dif.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_view.h"

namespace difbuild::scan {

// The digit of a member of a set.
std::optional<int> lod_suffix(std::string_view map_path);
// Of "a/cot_1.map" and of "a/cot.map", "cot".
std::string_view set_name(std::string_view map_path);

// The members that exist, by suffix; the one named need not be among them. A map with no suffix is its own
// set. Empty if nothing exists.
std::vector<std::string> lod_members(FileView& files, const std::string& map_path);

}  // namespace difbuild::scan
