// A Neverwinter Nights tileset: which tiles there are, and what each has at its corners and edges.
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::nwn {

// Indices into a Set's lists.
enum class Terrain : std::int32_t {};
enum class Crosser : std::int32_t { none = -1 };
constexpr std::int32_t no_tile = -1;

constexpr int max_height = 255;
constexpr int max_group_side = 256;
constexpr int max_names = 1024;  // Of terrains, and of crossers.

struct Corner {
    Terrain terrain{};
    std::int32_t height = 0;
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm on a defaulted <=>.
    friend auto operator<=>(const Corner&, const Corner&) = default;
};

// Both lists run counter-clockwise, so that a turn moves each item on by one.
struct Outline {
    std::array<Corner, 4> corners;  // South-west, south-east, north-east, north-west.
    std::array<Crosser, 4> edges;   // South, east, north, west.
    // NOLINTNEXTLINE(modernize-use-nullptr): a false alarm on a defaulted <=>.
    friend auto operator<=>(const Outline&, const Outline&) = default;
};

constexpr std::array<std::string_view, 4> corner_keys{"BottomLeft", "BottomRight", "TopRight", "TopLeft"};
constexpr std::array<std::string_view, 4> edge_keys{"Bottom", "Right", "Top", "Left"};

struct Tile {
    std::string model;
    Outline outline;
    std::int32_t doors = 0;  // How many door sections it really has, whatever its key `Doors` says.
    bool grouped = false;    // A tile of a group is placed only with that group.
};

// Painting a corner as `placed` turns a neighbour that is `adjacent` into `changed`. Heights count from the
// lower of the two corners.
struct PrimaryRule {
    Corner placed;
    Corner adjacent;
    Corner changed;
};

struct Group {
    std::string name;
    std::int32_t rows = 0;
    std::int32_t columns = 0;
    std::vector<std::int32_t> tiles;  // Row by row from the south-west; may hold no_tile.
};

struct Set {
    std::string name;
    bool has_heights = false;
    double transition = 0;  // The height of one step in metres. A tile is ten metres wide.
    Terrain border{};
    Terrain default_terrain{};
    Terrain floor{};
    // The declared ones, then any others that tiles use.
    std::vector<std::string> terrains;
    std::vector<std::string> crossers;
    std::uint32_t declared_terrains = 0;
    std::uint32_t declared_crossers = 0;
    std::vector<PrimaryRule> rules;
    std::vector<Tile> tiles;
    std::vector<Group> groups;
};

// Names are compared without case.
std::optional<std::size_t> index_of_name(const std::vector<std::string>& names, std::string_view name);

// Flaws that the game's own sets have are warnings. After an error the result must not be used.
Set read_set(std::string_view text, Diagnostics& diagnostics);

}  // namespace difbuild::nwn
