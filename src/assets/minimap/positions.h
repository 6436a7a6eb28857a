// The things to plot, from tables and from server logs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "assets/minimap/frame.h"
#include "base/diagnostics/diagnostic.h"
#include "formats/battlefield/event_log.h"

namespace difbuild::minimap {

struct Mark {
    Point point;
    std::string kind;  // Marks of one kind look alike, and share a line of the legend.
    std::string label;
};

// Battlefield has Y up and Z north; Torque has Z up and Y north.
enum class North : std::uint8_t { z, y };

// Reads a CSV table whose header names x and the north axis, and perhaps `label` and `kind`. Text without a
// header has one X/Y/Z a line.
// Rows without a kind get `kind`.
std::vector<Mark> read_table(std::string_view text, North north, const std::string& kind,
                             Diagnostics& diagnostics);

// The places of the events of these kinds. Each of `kinds` is `deaths`, `kills`, `team-kills`, `spawns`, an
// event's name or a score type.
std::vector<Mark> select_events(const battlefield::EventLog& log, std::span<const std::string> kinds,
                                Diagnostics& diagnostics);

}  // namespace difbuild::minimap
