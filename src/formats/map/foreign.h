// Many other programs end their files' names in .map too.
#pragma once

#include <optional>
#include <string_view>

namespace difbuild::map {

// `foreign_kind` looks at no more than this many of a file's first bytes.
constexpr std::size_t telling_bytes = 4096;

// What the file seems to be, such as "a linker's map", if it is plainly no brush map. A brush map that is
// empty, cut off or damaged gives nothing, because that must be reported and not passed over.
std::optional<std::string_view> foreign_kind(std::string_view bytes);

// Whether it is the note that Git keeps in the place of a large file until that is fetched.
bool is_lfs_pointer(std::string_view bytes);

}  // namespace difbuild::map
