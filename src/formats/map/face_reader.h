#pragma once

#include "formats/map/cursor.h"
#include "formats/map/map.h"

namespace difbuild::map {

// Reads one face of any dialect, from its first parenthesis. Returns what is wrong with it, or nothing.
std::optional<std::string> read_face(Cursor& cursor, Face& face);

// A word of the file, made fit for a message.
std::string describe(std::string_view word);

}  // namespace difbuild::map
