// What the stages of the minimap rule pass on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "assets/minimap/positions.h"

namespace difbuild::stages {

struct MinimapFiles {
    enum class Kind : std::uint8_t { folder, archive, interior, picture };
    Kind kind = Kind::folder;
    std::string level;
    std::vector<std::string> patches;  // Lowest number first.
    std::string picture;               // Empty unless the user names one.
    std::vector<std::string> positions;
};

struct Backdrop {
    image::Image picture;
    std::optional<minimap::Frame> frame;  // A bare picture may have none.
    std::string level_name;               // Of a Battlefield level.
    std::vector<minimap::Mark> objects;
};

}  // namespace difbuild::stages
