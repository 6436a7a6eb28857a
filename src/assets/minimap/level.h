// A Battlefield 1942 or Vietnam level, wherever its files are kept.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "assets/minimap/frame.h"
#include "base/data/bytes.h"
#include "formats/battlefield/con_script.h"

namespace difbuild::minimap {

struct LevelFile {
    std::string path;  // For messages; in an archive, "ARCHIVE(ENTRY)".
    Bytes bytes;
};

struct Level {
    std::string name;
    // Reads the file at this path below the level's root, ignoring case. It gives nothing if there is none.
    std::function<std::optional<LevelFile>(std::string_view)> file;
};

struct ArchiveFile {
    std::string path;
    ByteView bytes;  // Must outlive the level.
};

constexpr std::string_view terrain_script = "Init/Terrain.con";
constexpr std::string_view map_picture = "Textures/InGameMap.dds";

// The functions below throw Error.

// An entry of a later archive replaces that of an earlier one.
Level level_in_archives(const std::vector<ArchiveFile>& archives);
// Nothing if the level has no such file.
std::optional<battlefield::Script> script_of(const Level& level, std::string_view path);
// The part of the world that the level's map shows: its combat area, or else the whole world.
Frame frame_of(const Level& level);

}  // namespace difbuild::minimap
