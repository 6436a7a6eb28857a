// Tribes 2 keeps a moving part as a door and a path, where later engines have one path follower.
#pragma once

#include "formats/dif/dif.h"

namespace difbuild::dif {

struct Doors {
    struct Path {
        std::string name;
        std::vector<Waypoint> waypoints;
        std::uint32_t total_ms = 0;
    };
    struct Door {
        std::string name;
        std::uint32_t sub_object = 0;
        std::uint32_t path = 0;
        Vec offset{};
        std::vector<std::string> triggers;  // Case is ignored.
    };
    std::vector<Path> paths;
    std::vector<Door> doors;
};

// Each door gets a path of its own name.
Doors doors_of(const File& file);
// A name that no trigger has is dropped. Throws Error.
std::vector<PathFollower> followers_of(const Doors& records, const std::vector<Trigger>& triggers);

}  // namespace difbuild::dif
