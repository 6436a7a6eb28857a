// map2dif keeps no record of what it wrote, so it knows the parts of an earlier run by their marks.
#pragma once

#include "base/file_view.h"
#include "platform/disk.h"

namespace difbuild::map2dif {

// Throws Error if the name of one of the parts after the first belongs to another file or to another map.
// Both paths are absolute.
void check_parts_are_free(FileView& files, const std::string& map, const std::string& dif,
                          std::uint32_t count);

// Removes the parts of an earlier run that are past this count, and returns their paths.
std::vector<std::string> remove_old_parts(Disk& disk, const std::string& dif, std::uint32_t count);

}  // namespace difbuild::map2dif
