// How a mission names files. The paths here are the project's, and the names are the game's.
#pragma once

#include <optional>

#include "compile/marble/level.h"
#include "formats/mission/references.h"

namespace difbuild::compile::marble {

// The mod folder of a mission: the one that holds its `data/missions`, or else its first.
std::optional<std::string> mod_folder_of(std::string_view mission);

// The field that names an interior in an InteriorInstance, and the one in a PathedInterior.
Field interior_file(std::string_view mission, std::string_view interior, Game game);
Field interior_resource(std::string_view mission, std::string_view interior, Game game);
// Warns if the game could not load the interior from where it is.
void check_interior_place(const Level& level, std::string_view mission, std::string_view interior);

struct FileOfLevel {
    const Keys* entity = nullptr;
    std::string_view key;
    std::string_view name;  // Empty if the entity lacks the key.
    mission::FileKind kind = mission::FileKind::other;
};

// The sky, interiors and shapes that the map itself names. They point into the level.
std::vector<FileOfLevel> named_files(const Level& level);

}  // namespace difbuild::compile::marble
