#pragma once

#include "formats/map/cursor.h"
#include "formats/map/map.h"

namespace difbuild::map {

struct FaceReading {
    std::optional<std::string> mistake;
    bool has_plane = false;  // False if its three points are in a line.
};

// Reads one face of any dialect, from its first parenthesis.
FaceReading read_face(Cursor& cursor, Face& face);

}  // namespace difbuild::map
