// A map that is too large for one file becomes NAME.dif, NAME-2.dif and so on. Each says which of how many it
// is, so that programs without the build's state can tell the parts from files that only have such names.
#pragma once

#include <optional>

#include "formats/dif/dif.h"

namespace difbuild::dif {

struct PartNumber {
    std::uint32_t number = 1;  // From 1.
    std::uint32_t count = 1;
};

// The mark follows the names of the first level's lights. No light refers to it, so engines never see it.
void mark_as_part(File& file, PartNumber part);
// None for a file that is whole.
std::optional<PartNumber> part_number(const File& file);

// "a/town-2.dif", for "a/town.dif" and 2.
std::string part_path(std::string_view first, std::uint32_t number);

}  // namespace difbuild::dif
