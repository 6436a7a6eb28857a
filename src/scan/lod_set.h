// name_0.map to name_9.map are the detail levels of name.dif.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_view.h"

namespace difbuild::scan {

// The digit at the end of the map's name, if that name makes it a member of a set.
std::optional<int> lod_suffix(std::string_view map_path);
// The name of the interior: "cot" for both "a/cot_1.map" and "a/cot.map".
std::string_view set_name(std::string_view map_path);

// The maps of this one's set that exist, in the order of their digits. The one named need not be among them.
// A map without a digit is a set of its own. The list is empty if no member exists.
std::vector<std::string> lod_members(FileView& files, const std::string& map_path);

}  // namespace difbuild::scan
