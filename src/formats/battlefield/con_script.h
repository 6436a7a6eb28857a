// The .con scripts that set up a Battlefield level.
#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

namespace difbuild::battlefield {

// X grows east, Y up and Z north, from the world's south-west corner.
using Position = std::array<double, 3>;

// Reads a position that is written "X/Y/Z".
std::optional<Position> parse_position(std::string_view text);

// The commands that bear on a map. If a command is repeated, the last counts.
struct Script {
    std::optional<double> world_size;
    std::optional<double> y_scale;
    std::optional<std::array<double, 4>> combat_area;  // X and Z of its south-west corner, then its extents.
    std::vector<Position> objects;
};

// Throws Error, with the line, if one of those commands lacks its numbers.
Script read_script(std::string_view text);

}  // namespace difbuild::battlefield
