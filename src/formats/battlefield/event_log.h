// A Battlefield server's event log: ev_*.xml, or .zxml, which is the same as a zlib stream.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/data/bytes.h"
#include "base/diagnostics/diagnostic.h"
#include "formats/battlefield/con_script.h"

namespace difbuild::battlefield {

constexpr std::size_t max_log_size = std::size_t{1} << 30;  // Inflated.
constexpr std::size_t max_events = 2'000'000;

struct Event {
    std::string name;
    std::string score_type;  // Of a scoreEvent. A Kill or TK stands where the killer does.
    // Where the player stood, or for destroyVehicle the wreck. There is none if the log has "(unknown)" or
    // 0/0/0.
    std::optional<Position> position;
};

struct EventLog {
    std::size_t rounds = 0;
    std::vector<std::string> maps;  // Those that the rounds name, once each.
    std::vector<Event> events;
};

// A log that stops short, as that of a running server does, gives its complete events and a warning. Throws
// Error if this is no event log.
EventLog read_event_log(ByteView bytes, Diagnostics& diagnostics);

}  // namespace difbuild::battlefield
